#include "rig/calls.h"

#include <stdlib.h>

/* The symbols that the headers hide behind macros. */
#define FIRST_FORM(name, ...) CUresult first_##name(__VA_ARGS__) __asm__(#name)
FIRST_FORM(cuD3D9ResourceGetMappedPointer, unsigned *, void *, unsigned, unsigned);
FIRST_FORM(cuD3D9ResourceGetMappedSize, unsigned *, void *, unsigned, unsigned);
FIRST_FORM(cuD3D9ResourceGetMappedPitch, unsigned *, unsigned *, void *, unsigned, unsigned);
FIRST_FORM(cuD3D9ResourceGetSurfaceDimensions, unsigned *, unsigned *, unsigned *, void *, unsigned,
           unsigned);
FIRST_FORM(cuD3D10ResourceGetMappedPointer, unsigned *, void *, unsigned);
FIRST_FORM(cuD3D10ResourceGetMappedSize, unsigned *, void *, unsigned);
FIRST_FORM(cuD3D10ResourceGetMappedPitch, unsigned *, unsigned *, void *, unsigned);
FIRST_FORM(cuD3D10ResourceGetSurfaceDimensions, unsigned *, unsigned *, unsigned *, void *,
           unsigned);
FIRST_FORM(cuD3D9CtxCreate, CUcontext *, CUdevice *, unsigned, void *);
FIRST_FORM(cuD3D10CtxCreate, CUcontext *, CUdevice *, unsigned, void *);
FIRST_FORM(cuD3D11CtxCreate, CUcontext *, CUdevice *, unsigned, void *);
FIRST_FORM(cuGraphicsResourceSetMapFlags, void *, unsigned);
FIRST_FORM(cuGraphicsResourceGetMappedPointer, unsigned *, unsigned *, void *);
CUresult cuGraphicsMapResources_ptsz(unsigned, CUgraphicsResource *, CUstream);
CUresult cuGraphicsUnmapResources_ptsz(unsigned, CUgraphicsResource *, CUstream);

struct flavour flavour;

#define EITHER(name, ...) \
    (flavour.library == RUNTIME ? (int)cuda##name(__VA_ARGS__) : (int)cu##name(__VA_ARGS__))
#define LEGACY(name, ...) \
    (flavour.version == 9 ? EITHER(D3D9##name, __VA_ARGS__) : EITHER(D3D10##name, __VA_ARGS__))
#define ANY_VERSION(before, after, ...)                                  \
    (flavour.version == 9    ? EITHER(before##D3D9##after, __VA_ARGS__)  \
     : flavour.version == 10 ? EITHER(before##D3D10##after, __VA_ARGS__) \
                             : EITHER(before##D3D11##after, __VA_ARGS__))
#define BY_VERSION(before, after, ...)                                \
    (flavour.version == 9    ? (int)before##D3D9##after(__VA_ARGS__)  \
     : flavour.version == 10 ? (int)before##D3D10##after(__VA_ARGS__) \
                             : (int)before##D3D11##after(__VA_ARGS__))
#define GETTER(prefix, name, ...)                                                \
    (flavour.version == 9                                                        \
         ? (int)prefix##D3D9Resource##name(__VA_ARGS__, item->com, layer, level) \
         : (int)prefix##D3D10Resource##name(__VA_ARGS__, item->com,              \
                                            level + layer * or_one(item->spec.levels)))
#define EITHER_GETTER(name, ...) \
    (flavour.library == RUNTIME ? GETTER(cuda, name, __VA_ARGS__) : GETTER(cu, name, __VA_ARGS__))

/* A 32-bit output, with a neighbour that must not change. */
struct narrow {
    unsigned value, canary;
};

enum { CANARY = 0x5afe5afe };

static unsigned *narrow_open(struct narrow *narrow, const void *wide)
{
    *narrow = (struct narrow){wide ? (unsigned)*(const size_t *)wide : 0, CANARY};
    return wide ? &narrow->value : NULL;
}

static int narrow_close(int code, const struct narrow *narrows, void *first, void *second,
                        void *third)
{
    void *const outputs[] = {first, second, third};

    for (size_t i = 0; i < 3; i++) {
        if (!outputs[i])
            continue;
        if (narrows[i].canary != CANARY)
            abort();
        *(size_t *)outputs[i] = narrows[i].value;
    }
    return code;
}

int call_register(struct item *item, unsigned flags)
{
    if (flavour.is_graphics)
        return ANY_VERSION(Graphics, RegisterResource, (void *)&item->handle, item->com, flags);
    return LEGACY(RegisterResource, item->com, flags);
}

int call_unregister(const struct item *item)
{
    return flavour.is_graphics ? EITHER(GraphicsUnregisterResource, item->handle)
                               : LEGACY(UnregisterResource, item->com);
}

int call_set_map_flags(const struct item *item, unsigned flags)
{
    if (!flavour.is_graphics)
        return LEGACY(ResourceSetMapFlags, item->com, flags);
    if (flavour.library == DRIVER_OTHER)
        return first_cuGraphicsResourceSetMapFlags(item->handle, flags);
    return EITHER(GraphicsResourceSetMapFlags, item->handle, flags);
}

enum { LONGEST_LIST = 64 };

static void *names_from_items(int count, struct item *const *items, void *names[LONGEST_LIST])
{
    for (int i = 0; items && i < count; i++)
        names[i] = flavour.is_graphics ? items[i]->handle : items[i]->com;
    return items ? names : NULL;
}

int call_map_list(int count, struct item *const *items, void *stream)
{
    void *names[LONGEST_LIST], *list = names_from_items(count, items, names);

    if (!flavour.is_graphics)
        return LEGACY(MapResources, count, list);
    if (flavour.library == DRIVER_OTHER)
        return cuGraphicsMapResources_ptsz(count, list, stream);
    return EITHER(GraphicsMapResources, count, list, stream);
}

int call_unmap_list(int count, struct item *const *items, void *stream)
{
    void *names[LONGEST_LIST], *list = names_from_items(count, items, names);

    if (!flavour.is_graphics)
        return LEGACY(UnmapResources, count, list);
    if (flavour.library == DRIVER_OTHER)
        return cuGraphicsUnmapResources_ptsz(count, list, stream);
    return EITHER(GraphicsUnmapResources, count, list, stream);
}

int call_buffer(const struct item *item, void **pointer, size_t *size)
{
    struct narrow n[3];

    if (!flavour.is_graphics) {
        const int code = call_pointer(item, 0, 0, pointer);

        return code == OK && size ? call_size(item, 0, 0, size) : code;
    }
    if (flavour.library != DRIVER_OTHER)
        return EITHER(GraphicsResourceGetMappedPointer, (void *)pointer, size, item->handle);
    return narrow_close(first_cuGraphicsResourceGetMappedPointer(
                            narrow_open(n, pointer), narrow_open(n + 1, size), item->handle),
                        n, pointer, size, NULL);
}

int call_pointer(const struct item *item, unsigned layer, unsigned level, void **pointer)
{
    struct narrow n[3];

    if (flavour.library != DRIVER_OTHER)
        return EITHER_GETTER(GetMappedPointer, (void *)pointer);
    return narrow_close(GETTER(first_cu, GetMappedPointer, narrow_open(n, pointer)), n, pointer,
                        NULL, NULL);
}

int call_size(const struct item *item, unsigned layer, unsigned level, size_t *size)
{
    struct narrow n[3];

    if (flavour.library != DRIVER_OTHER)
        return EITHER_GETTER(GetMappedSize, size);
    return narrow_close(GETTER(first_cu, GetMappedSize, narrow_open(n, size)), n, size, NULL, NULL);
}

int call_pitch(const struct item *item, unsigned layer, unsigned level, size_t *pitch,
               size_t *slice_pitch)
{
    struct narrow n[3];

    if (flavour.library != DRIVER_OTHER)
        return EITHER_GETTER(GetMappedPitch, pitch, slice_pitch);
    return narrow_close(
        GETTER(first_cu, GetMappedPitch, narrow_open(n, pitch), narrow_open(n + 1, slice_pitch)), n,
        pitch, slice_pitch, NULL);
}

int call_dimensions(const struct item *item, unsigned layer, unsigned level, size_t *width,
                    size_t *height, size_t *depth)
{
    struct narrow n[3];

    if (flavour.library != DRIVER_OTHER)
        return EITHER_GETTER(GetSurfaceDimensions, width, height, depth);
    return narrow_close(GETTER(first_cu, GetSurfaceDimensions, narrow_open(n, width),
                               narrow_open(n + 1, height), narrow_open(n + 2, depth)),
                        n, width, height, depth);
}

int call_array(const struct item *item, unsigned layer, unsigned level, cudaArray_t *array)
{
    if (flavour.is_graphics)
        return EITHER(GraphicsSubResourceGetMappedArray, (void *)array, item->handle, layer, level);
    return EITHER_GETTER(GetMappedArray, (void *)array);
}

int call_mipmap(const struct item *item, cudaMipmappedArray_t *mipmap)
{
    return EITHER(GraphicsResourceGetMappedMipmappedArray, (void *)mipmap, item->handle);
}

int call_get_device(int *ordinal, void *adapter_or_name)
{
    return ANY_VERSION(, GetDevice, ordinal, adapter_or_name);
}

int call_get_devices(unsigned *count, int *ordinals, unsigned capacity, void *device, int list)
{
    return ANY_VERSION(, GetDevices, count, ordinals, capacity, device, list);
}

int call_bind(void *device, int ordinal)
{
    CUcontext context;

    if (flavour.library == RUNTIME)
        return BY_VERSION(cuda, SetDirect3DDevice, device, ordinal);
    if (ordinal != -1)
        return BY_VERSION(cu, CtxCreateOnDevice, &context, 0, device, ordinal);
    if (flavour.library == DRIVER_OTHER)
        return BY_VERSION(first_cu, CtxCreate, &context, NULL, 0, device);
    return BY_VERSION(cu, CtxCreate, &context, NULL, 0, device);
}

int call_get_bound(void **device)
{
    return ANY_VERSION(, GetDirect3DDevice, (void *)device);
}

/* The Direct3D and graphics calls. */
#include "driver/interop.h"

#include "driver/bodies.h"
#include "gpu/binding.h"
#include "gpu/thread.h"

static enum status renamed(enum status status, enum status from, enum status to)
{
    return status == from ? to : status;
}

static enum status context_create_bound(CUcontext *context, CUdevice *device, unsigned flags,
                                        enum graphics_api api, void *d3d_device,
                                        const CUdevice *wanted)
{
    struct context *created;

    REQUIRE(context);
    TRY(binding_create_context(api, d3d_device, wanted, flags, &created));
    *context = HANDLE_POINTER(context_key(created));
    if (device)
        *device = created->adapter->cuda_ordinal;
    return STATUS_OK;
}

static enum status graphics_register(CUgraphicsResource *handle, enum graphics_api api,
                                     const void *resource, unsigned flags)
{
    uint64_t key;

    REQUIRE(handle);
    TRY(interop_register(api, resource, flags, &key));
    *handle = HANDLE_POINTER(key);
    return STATUS_OK;
}

static enum status legacy_register(enum dialect dialect, const void *resource, unsigned flags)
{
    return renamed(interop_register_legacy(dialect, resource, flags), STATUS_FORMAT_REFUSED,
                   STATUS_UNKNOWN);
}

static void size_store(size_t *output, size_t value)
{
    if (output)
        *output = value;
}

static enum status pointer_get(CUdeviceptr *pointer, size_t *size, enum dialect dialect,
                               const void *name, struct interop_part part)
{
    uint64_t address;

    TRY(interop_pointer(dialect, name, part, SPACE_WIDE, &address, size));
    if (pointer)
        *pointer = address;
    return STATUS_OK;
}

static enum status size_get(size_t *size, enum dialect dialect, const void *resource,
                            struct interop_part part)
{
    struct interop_layout layout;

    REQUIRE(size);
    TRY(interop_layout(dialect, resource, part, QUERY_SIZE, &layout));
    *size = layout.size;
    return STATUS_OK;
}

static enum status pitch_get(size_t *pitch, size_t *slice_pitch, enum dialect dialect,
                             const void *resource, struct interop_part part)
{
    struct interop_layout layout;

    TRY(interop_layout(dialect, resource, part, QUERY_PITCH, &layout));
    size_store(pitch, layout.pitch);
    size_store(slice_pitch, layout.slice_pitch);
    return STATUS_OK;
}

static enum status dimensions_get(size_t *width, size_t *height, size_t *depth,
                                  enum dialect dialect, const void *resource,
                                  struct interop_part part)
{
    struct interop_layout layout;

    TRY(interop_layout(dialect, resource, part, QUERY_DIMENSIONS, &layout));
    size_store(width, layout.width);
    size_store(height, layout.height);
    size_store(depth, layout.depth);
    return STATUS_OK;
}

static enum status array_get(CUarray *array, enum dialect dialect, const void *name,
                             struct interop_part part)
{
    uint64_t handle;

    REQUIRE(array);
    TRY(interop_array(dialect, name, part, &handle));
    *array = HANDLE_POINTER(handle);
    return STATUS_OK;
}

/* Direct3D 9 */

enum status impl_cuD3D9GetDevice(CUdevice *device, const char *adapterName)
{
    return ordinal_from_display_name(adapterName, device);
}

enum status impl_cuD3D9GetDevices(unsigned *count, CUdevice *devices, unsigned capacity,
                                  struct IDirect3DDevice9 *d3dDevice, CUd3d9DeviceList list)
{
    return ordinals_from_device(GRAPHICS_D3D9, d3dDevice, (int)list, capacity, devices, count);
}

enum status impl_cuD3D9CtxCreate(CUcontext *context, CUdevice *device, unsigned flags,
                                 struct IDirect3DDevice9 *d3dDevice)
{
    return context_create_bound(context, device, flags, GRAPHICS_D3D9, d3dDevice, NULL);
}

enum status impl_cuD3D9CtxCreateOnDevice(CUcontext *context, unsigned flags,
                                         struct IDirect3DDevice9 *d3dDevice, CUdevice device)
{
    return context_create_bound(context, NULL, flags, GRAPHICS_D3D9, d3dDevice, &device);
}

enum status impl_cuD3D9GetDirect3DDevice(struct IDirect3DDevice9 **d3dDevice)
{
    return renamed(binding_get(GRAPHICS_D3D9, (void **)d3dDevice), STATUS_NOT_BOUND,
                   STATUS_D3D9_NOT_BOUND);
}

enum status impl_cuGraphicsD3D9RegisterResource(CUgraphicsResource *handle,
                                                struct IDirect3DResource9 *resource, unsigned flags)
{
    return graphics_register(handle, GRAPHICS_D3D9, resource, flags);
}

enum status impl_cuD3D9RegisterResource(struct IDirect3DResource9 *resource, unsigned flags)
{
    return legacy_register(DIALECT_D3D9, resource, flags);
}

enum status impl_cuD3D9UnregisterResource(struct IDirect3DResource9 *resource)
{
    return interop_unregister(DIALECT_D3D9, resource);
}

enum status impl_cuD3D9MapResources(unsigned count, struct IDirect3DResource9 **resources)
{
    return interop_map(DIALECT_D3D9, (int)count, resources, 0);
}

enum status impl_cuD3D9UnmapResources(unsigned count, struct IDirect3DResource9 **resources)
{
    return interop_unmap(DIALECT_D3D9, (int)count, resources, 0);
}

enum status impl_cuD3D9ResourceSetMapFlags(struct IDirect3DResource9 *resource, unsigned flags)
{
    return interop_set_map_flags(DIALECT_D3D9, resource, flags, false);
}

enum status impl_cuD3D9ResourceGetMappedPointer(CUdeviceptr *pointer,
                                                struct IDirect3DResource9 *resource, unsigned face,
                                                unsigned level)
{
    REQUIRE(pointer);
    return pointer_get(pointer, NULL, DIALECT_D3D9, resource, FACE_PART(face, level));
}

enum status impl_cuD3D9ResourceGetMappedSize(size_t *size, struct IDirect3DResource9 *resource,
                                             unsigned face, unsigned level)
{
    return size_get(size, DIALECT_D3D9, resource, FACE_PART(face, level));
}

enum status impl_cuD3D9ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                              struct IDirect3DResource9 *resource, unsigned face,
                                              unsigned level)
{
    return pitch_get(pitch, slicePitch, DIALECT_D3D9, resource, FACE_PART(face, level));
}

enum status impl_cuD3D9ResourceGetMappedArray(CUarray *array, struct IDirect3DResource9 *resource,
                                              unsigned face, unsigned level)
{
    return array_get(array, DIALECT_D3D9, resource, FACE_PART(face, level));
}

enum status impl_cuD3D9ResourceGetSurfaceDimensions(size_t *width, size_t *height, size_t *depth,
                                                    struct IDirect3DResource9 *resource,
                                                    unsigned face, unsigned level)
{
    return dimensions_get(width, height, depth, DIALECT_D3D9, resource, FACE_PART(face, level));
}

/* Direct3D 10 */

enum status impl_cuD3D10GetDevice(CUdevice *device, struct IDXGIAdapter *adapter)
{
    return ordinal_from_adapter(adapter, device);
}

enum status impl_cuD3D10GetDevices(unsigned *count, CUdevice *devices, unsigned capacity,
                                   struct ID3D10Device *d3dDevice, CUd3d10DeviceList list)
{
    return ordinals_from_device(GRAPHICS_D3D10, d3dDevice, (int)list, capacity, devices, count);
}

enum status impl_cuD3D10CtxCreate(CUcontext *context, CUdevice *device, unsigned flags,
                                  struct ID3D10Device *d3dDevice)
{
    return context_create_bound(context, device, flags, GRAPHICS_D3D10, d3dDevice, NULL);
}

enum status impl_cuD3D10CtxCreateOnDevice(CUcontext *context, unsigned flags,
                                          struct ID3D10Device *d3dDevice, CUdevice device)
{
    return context_create_bound(context, NULL, flags, GRAPHICS_D3D10, d3dDevice, &device);
}

enum status impl_cuD3D10GetDirect3DDevice(struct ID3D10Device **d3dDevice)
{
    return binding_get(GRAPHICS_D3D10, (void **)d3dDevice);
}

enum status impl_cuGraphicsD3D10RegisterResource(CUgraphicsResource *handle,
                                                 struct ID3D10Resource *resource, unsigned flags)
{
    return graphics_register(handle, GRAPHICS_D3D10, resource, flags);
}

enum status impl_cuD3D10RegisterResource(struct ID3D10Resource *resource, unsigned flags)
{
    return legacy_register(DIALECT_D3D10, resource, flags);
}

enum status impl_cuD3D10UnregisterResource(struct ID3D10Resource *resource)
{
    return interop_unregister(DIALECT_D3D10, resource);
}

enum status impl_cuD3D10MapResources(unsigned count, struct ID3D10Resource **resources)
{
    return interop_map(DIALECT_D3D10, (int)count, resources, 0);
}

enum status impl_cuD3D10UnmapResources(unsigned count, struct ID3D10Resource **resources)
{
    return interop_unmap(DIALECT_D3D10, (int)count, resources, 0);
}

enum status impl_cuD3D10ResourceSetMapFlags(struct ID3D10Resource *resource, unsigned flags)
{
    return interop_set_map_flags(DIALECT_D3D10, resource, flags, false);
}

enum status impl_cuD3D10ResourceGetMappedPointer(CUdeviceptr *pointer,
                                                 struct ID3D10Resource *resource,
                                                 unsigned subresource)
{
    REQUIRE(pointer);
    return pointer_get(pointer, NULL, DIALECT_D3D10, resource, SUBRESOURCE_PART(subresource));
}

enum status impl_cuD3D10ResourceGetMappedSize(size_t *size, struct ID3D10Resource *resource,
                                              unsigned subresource)
{
    return size_get(size, DIALECT_D3D10, resource, SUBRESOURCE_PART(subresource));
}

enum status impl_cuD3D10ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                               struct ID3D10Resource *resource,
                                               unsigned subresource)
{
    return pitch_get(pitch, slicePitch, DIALECT_D3D10, resource, SUBRESOURCE_PART(subresource));
}

enum status impl_cuD3D10ResourceGetMappedArray(CUarray *array, struct ID3D10Resource *resource,
                                               unsigned subresource)
{
    return array_get(array, DIALECT_D3D10, resource, SUBRESOURCE_PART(subresource));
}

enum status impl_cuD3D10ResourceGetSurfaceDimensions(size_t *width, size_t *height, size_t *depth,
                                                     struct ID3D10Resource *resource,
                                                     unsigned subresource)
{
    return dimensions_get(width, height, depth, DIALECT_D3D10, resource,
                          SUBRESOURCE_PART(subresource));
}

/* Direct3D 11 */

enum status impl_cuD3D11GetDevice(CUdevice *device, struct IDXGIAdapter *adapter)
{
    return renamed(ordinal_from_adapter(adapter, device), STATUS_ADAPTER_WITHOUT_CUDA,
                   STATUS_NO_DEVICE);
}

enum status impl_cuD3D11GetDevices(unsigned *count, CUdevice *devices, unsigned capacity,
                                   struct ID3D11Device *d3dDevice, CUd3d11DeviceList list)
{
    return ordinals_from_device(GRAPHICS_D3D11, d3dDevice, (int)list, capacity, devices, count);
}

enum status impl_cuD3D11CtxCreate(CUcontext *context, CUdevice *device, unsigned flags,
                                  struct ID3D11Device *d3dDevice)
{
    return context_create_bound(context, device, flags, GRAPHICS_D3D11, d3dDevice, NULL);
}

enum status impl_cuD3D11CtxCreateOnDevice(CUcontext *context, unsigned flags,
                                          struct ID3D11Device *d3dDevice, CUdevice device)
{
    return context_create_bound(context, NULL, flags, GRAPHICS_D3D11, d3dDevice, &device);
}

enum status impl_cuD3D11GetDirect3DDevice(struct ID3D11Device **d3dDevice)
{
    return binding_get(GRAPHICS_D3D11, (void **)d3dDevice);
}

enum status impl_cuGraphicsD3D11RegisterResource(CUgraphicsResource *handle,
                                                 struct ID3D11Resource *resource, unsigned flags)
{
    return graphics_register(handle, GRAPHICS_D3D11, resource, flags);
}

/* CUDA 1.x */

enum status impl_cuD3D9Begin(struct IDirect3DDevice9 *d3dDevice)
{
    return binding_begin(d3dDevice);
}

enum status impl_cuD3D9End(void)
{
    return binding_end();
}

enum status impl_cuD3D9RegisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return legacy_register(DIALECT_VERTEX_BUFFER, buffer, 0);
}

enum status impl_cuD3D9UnregisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return interop_unregister(DIALECT_VERTEX_BUFFER, buffer);
}

enum status impl_cuD3D9UnmapVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return interop_unmap(DIALECT_VERTEX_BUFFER, 1, &buffer, 0);
}

enum status impl_cuD3D9MapVertexBuffer(CUdeviceptr *pointer, size_t *size,
                                       struct IDirect3DVertexBuffer9 *buffer)
{
    uint64_t address = 0;

    TRY(interop_map_vertex_buffer(buffer, SPACE_WIDE, pointer ? &address : NULL, size));
    *pointer = address;
    return STATUS_OK;
}

/* Graphics handles */

enum status impl_cuGraphicsUnregisterResource(CUgraphicsResource resource)
{
    return interop_unregister(DIALECT_GRAPHICS, resource);
}

enum status impl_cuGraphicsResourceSetMapFlags(CUgraphicsResource resource, unsigned flags)
{
    return interop_set_map_flags(DIALECT_GRAPHICS, resource, flags, false);
}

/* Measured: only these two graphics calls need a context, and they look at the list first. */
static enum status list_admit(unsigned count, const CUgraphicsResource *resources)
{
    if (!context_top_key())
        TRY(interop_check_list((int)count, resources));
    return context_require_for_driver();
}

enum status impl_cuGraphicsMapResources(unsigned count, CUgraphicsResource *resources,
                                        CUstream stream)
{
    TRY(list_admit(count, resources));
    return interop_map(DIALECT_GRAPHICS, (int)count, resources, stream_key_from_handle(stream));
}

enum status impl_cuGraphicsUnmapResources(unsigned count, CUgraphicsResource *resources,
                                          CUstream stream)
{
    TRY(list_admit(count, resources));
    return interop_unmap(DIALECT_GRAPHICS, (int)count, resources, stream_key_from_handle(stream));
}

enum status impl_cuGraphicsResourceGetMappedPointer(CUdeviceptr *pointer, size_t *size,
                                                    CUgraphicsResource resource)
{
    return pointer_get(pointer, size, DIALECT_GRAPHICS, resource, WHOLE_PART);
}

enum status impl_cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                                     unsigned arrayIndex, unsigned mipLevel)
{
    TRY(interop_check_list(1, &resource));
    return array_get(array, DIALECT_GRAPHICS, resource, FACE_PART(arrayIndex, mipLevel));
}

enum status impl_cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *mipmap,
                                                           CUgraphicsResource resource)
{
    uint64_t handle;

    TRY(interop_check_list(1, &resource));
    REQUIRE(mipmap);
    TRY(interop_mipmap(resource, &handle));
    *mipmap = HANDLE_POINTER(handle);
    return STATUS_OK;
}

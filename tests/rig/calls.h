/* The interop calls, said once for every library, Direct3D version and generation. */
#pragma once

#include "rig/direct3d.h"

#include <cudaD3D10.h>
#include <cudaD3D11.h>
#include <cudaD3D9.h>
#include <cuda_d3d10_interop.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
#include <cuda_runtime_api.h>

/* DRIVER_OTHER is the driver's remaining symbols: the 32-bit forms, and the per-thread ones. */
enum library { RUNTIME, DRIVER, DRIVER_OTHER };

struct flavour {
    enum library library;
    unsigned version;
    bool is_graphics;
};

/* What the calls below go through. */
extern struct flavour flavour;

/* Both libraries number these alike. */
enum code {
    OK = 0,
    INVALID_VALUE = 1,
    OUT_OF_MEMORY = 2,
    NOT_INITIALIZED = 3,
    NO_DEVICE = 100,
    INVALID_DEVICE = 101,
    INVALID_CONTEXT = 201,
    ALREADY_MAPPED = 208,
    NOT_MAPPED = 211,
    NOT_MAPPED_AS_ARRAY = 212,
    NOT_MAPPED_AS_POINTER = 213,
    INVALID_GRAPHICS_CONTEXT = 219,
    INVALID_HANDLE = 400,
    NOT_FOUND = 500,
    ALREADY_ACTIVE = 708,
    CONTEXT_DESTROYED = 709,
    LAUNCH_FAILED = 719,
    UNKNOWN = 999,
};

/* A resource, by both of its names. */
struct item {
    void *com, *handle;
    struct spec spec;
};

enum { LEGACY_ARRAY = 1, SURFACE_FLAG = 4, GATHER_FLAG = 8 };
enum { READ_ONLY = 1, WRITE_DISCARD = 2 };

int call_register(struct item *item, unsigned flags);
int call_unregister(const struct item *item);
int call_set_map_flags(const struct item *item, unsigned flags);
/* `items` may be NULL. The legacy calls have no stream. */
int call_map_list(int count, struct item *const *items, void *stream);
int call_unmap_list(int count, struct item *const *items, void *stream);

/* Any output may be NULL, and is passed on so. The graphics calls have no size, pitch or
 * dimensions. */
int call_pointer(const struct item *item, unsigned layer, unsigned level, void **pointer);
int call_buffer(const struct item *item, void **pointer, size_t *size);
int call_size(const struct item *item, unsigned layer, unsigned level, size_t *size);
int call_pitch(const struct item *item, unsigned layer, unsigned level, size_t *pitch,
               size_t *slice_pitch);
int call_dimensions(const struct item *item, unsigned layer, unsigned level, size_t *width,
                    size_t *height, size_t *depth);
int call_array(const struct item *item, unsigned layer, unsigned level, cudaArray_t *array);
int call_mipmap(const struct item *item, cudaMipmappedArray_t *mipmap);

int call_get_device(int *ordinal, void *adapter_or_name);
int call_get_devices(unsigned *count, int *ordinals, unsigned capacity, void *device, int list);
/* SetDirect3DDevice or CtxCreate; with an ordinal other than -1, CtxCreateOnDevice. */
int call_bind(void *device, int ordinal);
int call_get_bound(void **device);

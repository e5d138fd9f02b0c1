/* Which CUDA device lies behind a Direct3D adapter or device, and binding a context to one. */
#pragma once

#include "gpu/context.h"

/* Both give STATUS_ADAPTER_WITHOUT_CUDA for an adapter that has none. */
enum status ordinal_from_display_name(const char *name, int *ordinal);
enum status ordinal_from_adapter(const void *adapter, int *ordinal);

/* cu(da)D3D*GetDevices. `count` may be NULL. */
enum status ordinals_from_device(enum graphics_api api, const void *device, int list,
                                 unsigned capacity, int *ordinals, unsigned *count);

/* cudaD3D*SetDirect3DDevice. An ordinal of -1 chooses. */
enum status binding_set_for_runtime(enum graphics_api api, void *device, int ordinal);
/* cuD3D*CtxCreate and CtxCreateOnDevice. `ordinal` may be NULL, to choose. */
enum status binding_create_context(enum graphics_api api, void *device, const int *ordinal,
                                   unsigned flags, struct context **created);
/* Gives STATUS_NOT_BOUND when no device of that version is bound. Adds no reference. */
enum status binding_get(enum graphics_api api, void **device);

/* The CUDA 1.x bracket around vertex buffer interop. */
enum status binding_begin(void *device);
enum status binding_end(void);

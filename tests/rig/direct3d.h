/* The Direct3D that interop tests need, said once for versions 9, 10 and 11. */
#pragma once

#include <d3d10_1.h>
#include <d3d11.h>
#include <d3d9.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum shape { TEXTURE_2D, TEXTURE_1D, TEXTURE_3D, CUBE, VERTEX_BUFFER, INDEX_BUFFER, SURFACE };

enum trait {
    LOCKABLE = 1 << 0,
    RENDER_TARGET = 1 << 1,
    DEPTH_STENCIL = 1 << 2,
    SHARED = 1 << 3,
    IMMUTABLE = 1 << 4,
    STAGING = 1 << 5, /* D3DPOOL_SYSTEMMEM in version 9 */
    MANAGED_POOL = 1 << 6,
    SCRATCH_POOL = 1 << 7,
};

/* A count left at 0 is 1, and a format left at 0 has four 8-bit channels. */
struct spec {
    enum shape shape;
    unsigned width, height, depth, levels, layers, samples;
    unsigned format;
    unsigned traits;
};

enum device_trait { REFERENCE_DEVICE = 1, SOFTWARE_VERTICES = 2, THREAD_SAFE = 4, EX_DEVICE = 8 };

struct device {
    const struct direct3d *api;
    void *com;
    void *context;    /* version 11's immediate context; version 10's device again */
    void *swap_chain; /* versions 10 and 11 */
    void *adapter;    /* an IDXGIAdapter, or version 9's IDirect3D9 */
    char adapter_name[32];
};

enum { BACK_BUFFER_SIZE = 32 };

/* Everything here asserts that Direct3D accepted it. Textures are used at subresource 0. */
struct direct3d {
    void (*open)(struct device *device, unsigned adapter, unsigned traits);
    void *(*create)(const struct device *device, const struct spec *spec);
    void *(*back_buffer)(const struct device *device);
    uint8_t *(*lock)(const struct device *device, void *resource, const struct spec *spec);
    void (*unlock)(const struct device *device, void *resource, const struct spec *spec);
    /* These take 2D textures. `update` and `read` have packed rows of 4-byte texels. */
    void (*copy)(const struct device *device, void *to, void *from);
    void (*update)(const struct device *device, void *texture, const struct spec *spec,
                   const void *texels);
    void (*read)(const struct device *device, void *texture, const struct spec *spec, void *texels);
    void (*clear)(const struct device *device, void *target);
    /* Any of the three may be NULL. All are unbound again afterwards. */
    void (*draw)(const struct device *device, void *texture, void *vertices, void *target);
    HRESULT (*present)(const struct device *device);
    HRESULT (*resize)(const struct device *device); /* Reset or ResizeBuffers */
};

extern const struct direct3d direct3d9, direct3d10, direct3d11;

struct device device_open(unsigned version, unsigned adapter, unsigned traits);
void device_close(struct device *device);

unsigned com_release(void *object);
unsigned com_references(void *object);

static inline unsigned or_one(unsigned count)
{
    return count ? count : 1;
}

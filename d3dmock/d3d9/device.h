/* What a device holds, and what its methods share. device_methods.def says where each one is. */
#pragma once

#include "d3d9/state.h"

enum { USUAL_FRAME_LATENCY = 3 };

struct device9 {
    struct com_object object;
    bool is_ex, is_in_scene, allows_dialogs;
    D3DDEVICE_CREATION_PARAMETERS creation;

    /* Each is held privately. */
    struct swap_chain9 *swap_chain;
    struct com_object *automatic_depth, *depth, *targets[RENDER_TARGET_COUNT];
    struct declaration9 *fvf_declarations;
    struct state_block9 *recording;

    struct state9 state;

    /* No state block captures these. */
    struct palette9 *palettes;
    D3DGAMMARAMP gamma;
    D3DCLIPSTATUS9 clip_status;
    BOOL uses_software_vertices, has_cursor, shows_cursor;
    INT thread_priority;
    UINT frame_latency;
};

/* The device behind `self`. The call counts as a use of it, which other threads may overlap. */
static inline struct device9 *device9_use(struct com_object *self)
{
    graphics_use_context(&self->graphics);
    return (struct device9 *)self;
}

static inline struct device9 *device9_of(const struct com_object *child)
{
    return (struct device9 *)child->parent;
}

/* The object behind a caller's pointer, or NULL with the reason set. This device must own it. */
void *device9_find_child(struct device9 *device, const void *pointer, const IID *iid,
                         const char *role);
/* The same for a pointer that may be NULL. */
HRESULT device9_find_optional(struct device9 *device, const void *pointer, const IID *iid,
                              const char *role, struct com_object **child);

/*
 * These change the device or, between BeginStateBlock and EndStateBlock, only the block.
 * `field` points into the device's values; `value` is the caller's and may be NULL.
 */
HRESULT device9_set(struct device9 *device, void *field, const void *value, size_t size);
void device9_bind(struct device9 *device, enum slot9 slot, struct com_object *object);
/* For a caller's pointer, which may be NULL. */
HRESULT device9_bind_pointer(struct device9 *device, enum slot9 slot, const void *pointer,
                             const IID *iid, const char *role);

/* Fails as Present does while the device is lost or removed. */
HRESULT device9_check_health(const struct device9 *device);

/* Fits the GetDevice slot of every child. */
HRESULT child9_GetDevice(struct com_object *self, IDirect3DDevice9 **device);

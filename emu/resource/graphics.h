/* What CUDA can know of a Direct3D object. The mock embeds these; the GPU looks them up. */
#pragma once

#include "base/registry.h"
#include "resource/overlap.h"
#include "resource/resource.h"

enum graphics_api { GRAPHICS_D3D9, GRAPHICS_D3D10, GRAPHICS_D3D11, GRAPHICS_DXGI };

enum graphics_role {
    ROLE_OTHER,
    ROLE_ADAPTER,  /* sets `adapter` */
    ROLE_DEVICE,   /* sets `adapter`, and the device fields */
    ROLE_RESOURCE, /* sets `resource` and `device` */
    ROLE_PART,     /* a level or face of a D3D9 texture: sets those and `subresource` */
};

enum device_health {
    DEVICE_WELL,
    DEVICE_LOST,      /* D3D10 and D3D11: removed, for good */
    DEVICE_NOT_RESET, /* D3D9: lost, and ready for Reset */
};

struct graphics_object;

/* These work on the count that AddRef and Release show. */
struct graphics_counting {
    void (*retain)(struct graphics_object *object);
    void (*release)(struct graphics_object *object);
    unsigned (*count)(const struct graphics_object *object);
};

struct graphics_object {
    const struct graphics_counting *counting;
    uint64_t id; /* never given twice, as an address may be */
    enum graphics_role role;
    struct subject subject; /* use graphics_subject, which prefers the resource's */
    struct graphics_object *device;
    struct adapter *adapter;
    struct resource *resource;
    uint32_t subresource;
    unsigned cuda_references; /* of the count, held by registrations and bindings */
    bool is_dead, leak_is_reported;
    struct graphics_object *prev, *next;

    /* A device's own. */
    const char *ineligibility; /* why CUDA refuses it, such as "it is a reference device" */
    bool is_thread_safe;
    enum device_health health;
    struct last_use last_use;
};

/* One interface pointer of an object. It is in the registry, under that pointer. */
struct graphics_face {
    struct handle handle;
    enum graphics_api api;
    struct graphics_object *object;
};

/* Lists a new object as alive. The caller sets the fields of its role. */
void graphics_object_init(struct graphics_object *object, const struct graphics_counting *counting,
                          const char *type_name);
/* Call it before the resource is released. The faces stay registered while it is in quarantine. */
void graphics_object_retire(struct graphics_object *object);
/* The living objects, oldest first; follow `next`. */
struct graphics_object *graphics_objects(void);

void graphics_hold_for_cuda(struct graphics_object *object);
void graphics_drop_for_cuda(struct graphics_object *object);

struct subject *graphics_subject(struct graphics_object *object);
const char *graphics_api_name(enum graphics_api api);

/* Fails on anything but a living object's pointer, and reports `use-after-release` if it is dead.
 */
enum status graphics_face_find(const void *pointer, struct graphics_face **face);

/* Every use of a device's immediate context (for D3D9, of the device) by Direct3D, or by CUDA. */
void graphics_use_context(struct graphics_object *device);
void graphics_use_context_for_cuda(struct graphics_object *device);

/* Checks and dumps the back buffer, and loses the device if an option says that it is time. */
void graphics_present(struct graphics_object *device, struct resource *back_buffer);
void graphics_restart_present_count(void);

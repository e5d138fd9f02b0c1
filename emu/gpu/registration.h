/* A resource as one context has registered it. */
#pragma once

#include "gpu/context.h"
#include "gpu/interop.h"
#include "gpu/window.h"

struct registration {
    struct gpu_object object;
    struct graphics_object *owner; /* the Direct3D object, which this holds a reference on */
    struct resource *resource;
    bool is_legacy, is_array;
    unsigned array_flags;
    enum map_access access;
    struct mapping *mapping; /* the latest */
    struct mapping *spare;   /* allocated ahead, so that a batch cannot fail half way */
    bool is_mapped, pitch_was_asked;
    uint64_t map_count, batch;
    struct windows windows;
    struct registration *next_of_resource;
};

/* The resource behind a COM pointer, if it is one that the dialect can name. */
enum status owner_find(enum dialect dialect, enum graphics_api api, const void *pointer,
                       struct graphics_object **owner);
/* A graphics handle may be another context's; a COM pointer finds only the current one's. */
enum status registration_find(enum dialect dialect, const void *name, struct registration **found);

/* Runs the work before the last unmap, and ends that map's effects. See queue_finish. */
bool resource_finish_unmap(struct resource *resource, bool is_awaited);
/* Marks the unmap, which follows `clock`. */
void registration_end_map(struct registration *registration, struct tick tick,
                          const struct clock *clock);

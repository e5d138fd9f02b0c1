/* What a buffer or texture holds, whichever its kind. */
#pragma once

#include "d3d1x/child.h"
#include "d3d1x/traits.h"

struct resource1x {
    struct com_object object;
    struct traits traits;
    const struct format *format; /* NULL for a buffer; the contents may have its D3D9 twin */
    DXGI_USAGE chain_usage;      /* what only a swap chain's buffer has */
    UINT eviction_priority;
    FLOAT min_lod;
    struct view *views;  /* the living ones */
    struct share *share; /* NULL unless it is shared */
};

/* The base of the four classes. */
extern const struct com_class resource1x_class;

static inline struct resource1x *resource1x_from(struct com_object *object)
{
    return (struct resource1x *)object;
}

static inline struct resource *contents_of(const struct resource1x *resource)
{
    return resource->object.graphics.resource;
}

/* The resource as a phrase, for a reason. */
#define NAMED(resource) SUBJECT(&contents_of(resource)->subject)

enum status resource1x_find(const struct device *device, const void *pointer, const char *role,
                            struct resource1x **resource);

/* Fails unless it was created with this bind flag. */
enum status resource1x_check_bind(const struct resource1x *resource, UINT flag);

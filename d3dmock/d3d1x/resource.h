/* Buffers and textures. */
#pragma once

#include "d3d1x/resource_rules.h"

EITHER(buffer_desc, BUFFER_DESC); /* Direct3D 11 adds a last member */
EITHER_ALIKE(texture1d_desc, TEXTURE1D_DESC);
EITHER_ALIKE(texture2d_desc, TEXTURE2D_DESC);
EITHER_ALIKE(texture3d_desc, TEXTURE3D_DESC);
EITHER_ALIKE(initial_data, SUBRESOURCE_DATA);

struct resource1x {
    struct com_object object;
    struct traits traits;
    const struct format *format; /* NULL for a buffer; the contents may have its D3D9 twin */
    DXGI_USAGE chain_usage;      /* what only a swap chain's buffer has */
    UINT eviction_priority;
    FLOAT min_lod;
    struct share *share; /* NULL unless it is shared */
};

/* The base of the four classes. */
extern const struct com_class resource1x_class;
extern const struct com_class buffer_class;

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

/* A new object over `contents`, which it retains. The caller has its only, private, reference. */
enum status resource1x_wrap(struct device *device, const struct traits *traits,
                            struct resource *contents, struct com_object **created);

dxgi_surface_maker resource1x_create_surface;

HRESULT device_CreateBuffer(struct com_object *self, buffer_desc_in desc, initial_data_in data,
                            object_out buffer);
HRESULT device_CreateTexture1D(struct com_object *self, texture1d_desc_in desc,
                               initial_data_in data, object_out texture);
HRESULT device_CreateTexture2D(struct com_object *self, texture2d_desc_in desc,
                               initial_data_in data, object_out texture);
HRESULT device_CreateTexture3D(struct com_object *self, texture3d_desc_in desc,
                               initial_data_in data, object_out texture);

void context_SetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer, FLOAT lod);
FLOAT context_GetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer);

/* What buffers, textures, surfaces and volumes have in common. */
#pragma once

#include "com/private_data.h"
#include "d3d9/device.h"
#include "d3d9/recipe.h"
#include "resource/transfer.h"

/* A level or face of a texture is one too, with a copy of the texture's recipe. */
struct resource9 {
    struct com_object object;
    struct recipe9 recipe;
    DWORD priority;
    struct com_object *swap_chain; /* a back buffer's; not held */
};

/* `shared` is the caller's pSharedHandle. The result may be D3DOK_NOAUTOGEN. */
HRESULT resource9_create(struct device9 *device, const struct com_class *class,
                         const struct recipe9 *recipe, HANDLE *shared, struct com_object **created);

static inline struct resource *resource9_storage(const struct resource9 *resource)
{
    return resource->object.graphics.resource;
}

static inline struct subresource_ref resource9_ref(const struct resource9 *resource)
{
    return (struct subresource_ref){resource9_storage(resource),
                                    resource->object.graphics.subresource};
}

static inline struct box resource9_box(const struct resource9 *surface)
{
    return box_whole(resource9_storage(surface), surface->object.graphics.subresource);
}

/* For reasons. */
#define RESOURCE9_TEXT(resource) SUBJECT(graphics_subject(&(resource)->object.graphics))

/* Fails unless the resource is in that pool. */
HRESULT resource9_check_pool(struct resource9 *resource, D3DPOOL pool, const char *role);

/* These fit the slots of the same names. */
DWORD resource9_SetPriority(struct com_object *self, DWORD priority);
DWORD resource9_GetPriority(struct com_object *self);
D3DRESOURCETYPE resource9_GetType(struct com_object *self);
HRESULT resource9_GetContainer(struct com_object *self, const IID *iid, void **container);
void resource9_destroy(struct com_object *self);

#define RESOURCE9_SLOTS                                                                           \
    COM9_PRIVATE_DATA_SLOTS, .GetDevice = child9_GetDevice, .SetPriority = resource9_SetPriority, \
                             .GetPriority = resource9_GetPriority, .GetType = resource9_GetType,  \
                             .inert = {.PreLoad = true}

#include "d3d9/resources.h"

#include "resource/sharing.h"

HRESULT resource9_check_pool(struct resource9 *resource, D3DPOOL pool, const char *role)
{
    if (resource->recipe.pool == pool)
        return D3D_OK;
    return INVALID_CALL("%s, %s, is in %s and must be in %s", role, RESOURCE9_TEXT(resource),
                        pool9_name(resource->recipe.pool), pool9_name(pool));
}

static bool shapes_match(const struct resource_desc *wanted, const struct resource_desc *found)
{
    const uint32_t chain = resource_full_chain(wanted->width, wanted->height, wanted->depth);

    if (wanted->kind != found->kind || wanted->width != found->width)
        return false;
    return wanted->kind == RESOURCE_BUFFER ||
           (format_same_texels(wanted->format, found->format) && wanted->height == found->height &&
            wanted->depth == found->depth && wanted->layers == found->layers &&
            wanted->samples == found->samples &&
            (wanted->levels ? wanted->levels : chain) == found->levels);
}

static HRESULT storage_open(const struct resource_desc *desc, const struct adapter *adapter,
                            HANDLE handle, struct resource **storage)
{
    TRY_RESULT(result9_from_status(resource_from_shared(handle, storage)));
    if ((*storage)->adapter != adapter)
        return INVALID_CALL("the shared %s is on another adapter", SUBJECT(&(*storage)->subject));
    if (!shapes_match(desc, &(*storage)->desc))
        return INVALID_CALL("the shared handle is that of %s, which the arguments do not describe",
                            SUBJECT(&(*storage)->subject));
    resource_retain(*storage);
    return D3D_OK;
}

/* In the system-memory pool, the "shared handle" is the address of the program's own pixels. */
static HRESULT storage_create(struct resource_desc *desc, struct adapter *adapter, HANDLE *shared,
                              struct resource **storage)
{
    const bool is_video = desc->residence == RESIDENCE_VIDEO;

    if (shared && is_video && *shared)
        return storage_open(desc, adapter, *shared, storage);
    if (shared && is_video)
        desc->flags |= RESOURCE_SHARED;

    enum status status = resource_create(desc, adapter, storage);
    if (status == STATUS_OUT_OF_MEMORY && is_video)
        return D3DERR_OUTOFVIDEOMEMORY;
    if (status == STATUS_OK && shared && !is_video &&
        (status = resource_borrow_memory(*storage, *shared)) != STATUS_OK)
        resource_release(*storage);
    return result9_from_status(status);
}

HRESULT resource9_create(struct device9 *device, const struct com_class *class,
                         const struct recipe9 *recipe, HANDLE *shared, struct com_object **created)
{
    struct graphics_object *owner = &device->object.graphics;
    const HRESULT verdict = recipe9_check(recipe, device->is_ex, shared);
    struct resource *storage;
    HANDLE handle = shared ? *shared : NULL;

    TRY_RESULT(verdict);

    struct resource_desc desc = recipe9_describe(recipe);
    desc.type_name = class->faces[0].type->name;
    TRY_RESULT(storage_create(&desc, owner->adapter, shared, &storage));

    struct resource9 *resource = NULL;
    if (!(desc.flags & RESOURCE_SHARED) || resource_share(storage, &handle) == STATUS_OK)
        resource = (recipe->is_implicit ? com_create_held : com_create)(class, &device->object);
    if (!resource) {
        resource_release(storage);
        return E_OUTOFMEMORY;
    }
    resource->recipe = *recipe;
    resource->object.graphics.role = ROLE_RESOURCE;
    resource->object.graphics.device = owner;
    resource->object.graphics.adapter = owner->adapter;
    resource->object.graphics.resource = storage;
    if (shared)
        *shared = handle;
    *created = &resource->object;
    return verdict;
}

/* Priorities matter only where the runtime evicts: in the managed pool, or for 9Ex the default. */
DWORD resource9_SetPriority(struct com_object *self, DWORD priority)
{
    struct resource9 *resource = (struct resource9 *)self;
    const DWORD previous = resource->priority;
    const D3DPOOL evictable = device9_of(self)->is_ex ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED;

    if (resource->recipe.pool == evictable && !self->container)
        resource->priority = priority;
    return previous;
}

DWORD resource9_GetPriority(struct com_object *self)
{
    return ((struct resource9 *)self)->priority;
}

D3DRESOURCETYPE resource9_GetType(struct com_object *self)
{
    return ((struct resource9 *)self)->recipe.type;
}

HRESULT resource9_GetContainer(struct com_object *self, const IID *iid, void **container)
{
    struct com_object *outer = self->container;

    if (!outer)
        outer = ((struct resource9 *)self)->swap_chain;
    TRY_RESULT(GIVE(container, NULL));
    return com_QueryInterface(outer ? outer : self->parent, iid, container);
}

void resource9_destroy(struct com_object *self)
{
    if (!self->container)
        resource_release(self->graphics.resource);
}

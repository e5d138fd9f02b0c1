#include "resource/sharing.h"

enum status resource_share(struct resource *resource, void **handle)
{
    if (!resource->has_shared_handle)
        TRY(registry_add(&resource->shared_handle, HANDLE_SHARED_RESOURCE, registry_new_key()));
    resource->has_shared_handle = true;
    *handle = HANDLE_POINTER(resource->shared_handle.key);
    return STATUS_OK;
}

enum status resource_from_shared(const void *handle, struct resource **resource)
{
    struct handle *found = registry_find(HANDLE_KEY(handle), HANDLE_SHARED_RESOURCE);

    if (!found)
        return fail(STATUS_INVALID_HANDLE, "%p is not the shared handle of a living resource",
                    handle);
    *resource = CONTAINER_OF(found, struct resource, shared_handle);
    return STATUS_OK;
}

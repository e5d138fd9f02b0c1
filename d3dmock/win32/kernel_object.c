#include "win32/kernel_object.h"

#include "win32/call.h"

struct kernel_handle *kernel_handle_find(const void *handle)
{
    struct handle *found = registry_find(HANDLE_KEY(handle), HANDLE_KERNEL_OBJECT);

    return found ? CONTAINER_OF(found, struct kernel_handle, handle) : NULL;
}

BOOL CloseHandle(HANDLE handle)
{
    LOCK_THIS_BLOCK();
    struct kernel_handle *found = kernel_handle_find(handle);

    if (!found)
        return win32_fail(__func__, ERROR_INVALID_HANDLE, "%p is not an open handle", handle);
    registry_remove(&found->handle);
    found->close(found);
    return TRUE;
}

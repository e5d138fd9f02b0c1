#include "d3d1x/sharing.h"

#include "base/lock.h"
#include "resource/host.h"
#include "resource/sharing.h"
#include "win32/kernel_object.h"

#include <utlist.h>

/* It lives while a device has the resource open, or an NT handle names it. */
struct share {
    UT_hash_handle hh; /* by contents */
    unsigned references;
    struct traits traits;
    struct resource *contents;

    const struct resource1x *holder; /* of the keyed mutex */
    UINT64 key;
    bool is_abandoned;
};

struct nt_handle {
    struct kernel_handle kernel;
    struct share *share;
    struct nt_handle *prev, *next;
    wchar_t name[]; /* may be empty */
};

static struct share *shares;
static struct nt_handle *nt_handles;

static bool share_is_nt(const struct share *share)
{
    return share->traits.misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE;
}

static struct share *share_from_contents(const struct resource *contents)
{
    struct share *share;

    HASH_FIND_PTR(shares, &contents, share);
    return share;
}

const struct traits *shared_traits(const struct resource *contents)
{
    const struct share *share = share_from_contents(contents);

    return share ? &share->traits : NULL;
}

static enum status share_create(const struct resource1x *resource, struct share **created)
{
    struct share *share = calloc(1, sizeof *share);

    if (!share)
        return fail_no_memory();
    share->traits = resource->traits;
    share->contents = contents_of(resource);
    HASH_ADD_PTR(shares, contents, share);
    if (!HASH_ADDED(share)) {
        free(share);
        return fail_no_memory();
    }
    resource_retain(share->contents);
    *created = share;
    return STATUS_OK;
}

enum status share_join(struct resource1x *resource)
{
    resource->share = share_from_contents(contents_of(resource));
    if (!resource->share)
        TRY(share_create(resource, &resource->share));
    resource->share->references++;
    return STATUS_OK;
}

static void share_release(struct share *share)
{
    if (--share->references > 0)
        return;
    HASH_DEL(shares, share);
    resource_release(share->contents);
    free(share);
}

void share_leave(struct resource1x *resource)
{
    struct share *share = resource->share;

    if (!share)
        return;
    if (share->holder == resource) {
        share->holder = NULL;
        share->is_abandoned = true;
        lock_notify();
    }
    share_release(share);
}

enum status share_check_acquired(const struct resource1x *resource)
{
    REQUIRE(!(resource->traits.misc & D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX) ||
                resource->share->holder == resource,
            "%s has a keyed mutex, which this device has not acquired", NAMED(resource));
    return STATUS_OK;
}

HRESULT share_GetSharedHandle(struct com_object *self, HANDLE *handle)
{
    const struct share *share = resource1x_from(self)->share;

    TRY_RESULT(ANSWER(handle, NULL));
    REQUIRE_OR(E_INVALIDARG, !share || !share_is_nt(share),
               "a resource with MISC_SHARED_NTHANDLE gives its handle by CreateSharedHandle");
    return share ? result_from_status(resource_share(share->contents, handle)) : S_OK;
}

static void nt_handle_close(struct kernel_handle *closed)
{
    struct nt_handle *handle = CONTAINER_OF(closed, struct nt_handle, kernel);

    DL_DELETE(nt_handles, handle);
    share_release(handle->share);
    free(handle);
}

struct resource *shared_from_nt_handle(HANDLE handle)
{
    struct kernel_handle *kernel = kernel_handle_find(handle);

    return kernel && kernel->close == nt_handle_close
               ? CONTAINER_OF(kernel, struct nt_handle, kernel)->share->contents
               : NULL;
}

struct resource *shared_from_name(const WCHAR *name)
{
    for (const struct nt_handle *handle = nt_handles; handle && name && *name;
         handle = handle->next) {
        if (wcscmp(handle->name, name) == 0)
            return handle->share->contents;
    }
    return NULL;
}

HRESULT share_CreateSharedHandle(struct com_object *self,
                                 const SECURITY_ATTRIBUTES *security UNUSED, DWORD access UNUSED,
                                 const WCHAR *name, HANDLE *output)
{
    struct share *share = resource1x_from(self)->share;
    const size_t length = name ? wcslen(name) : 0;

    TRY_RESULT(ANSWER(output, NULL));
    REQUIRE_OR(E_INVALIDARG, share && share_is_nt(share), "%s lacks MISC_SHARED_NTHANDLE",
               NAMED(resource1x_from(self)));
    REQUIRE_OR(DXGI_ERROR_NAME_ALREADY_EXISTS, !shared_from_name(name),
               "an open handle has that name");

    struct nt_handle *handle = calloc(1, sizeof *handle + (length + 1) * sizeof *name);
    if (!handle || registry_add(&handle->kernel.handle, HANDLE_KERNEL_OBJECT, registry_new_key())) {
        free(handle);
        return result_from_status(fail_no_memory());
    }
    if (name)
        wmemcpy(handle->name, name, length + 1);
    handle->kernel.close = nt_handle_close;
    handle->share = share;
    share->references++;
    DL_APPEND(nt_handles, handle);
    *output = HANDLE_POINTER(handle->kernel.handle.key);
    return S_OK;
}

static HRESULT mutex_acquire(const struct resource1x *resource, UINT64 key, DWORD milliseconds)
{
    const struct timespec deadline = lock_deadline_after(milliseconds);
    struct share *share = resource->share;
    bool has_time = milliseconds > 0 && !host_is_replaying();

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, share->holder != resource,
               "this device has already acquired the mutex");
    while (!share->is_abandoned && (share->holder || share->key != key)) {
        if (!has_time)
            return WAIT_TIMEOUT;
        has_time = lock_wait(milliseconds == INFINITE ? NULL : &deadline);
    }
    if (share->is_abandoned)
        return WAIT_ABANDONED;
    share->holder = resource;
    return S_OK;
}

HRESULT share_AcquireSync(struct com_object *self, UINT64 key, DWORD milliseconds)
{
    TRY_RESULT(dxgi_device_check(&device_of(self)->dxgi));
    /* Other threads run during the wait, and one might release the resource. */
    com_AddRef(self);
    const HRESULT result = mutex_acquire(resource1x_from(self), key, milliseconds);
    com_Release(self);
    return result;
}

HRESULT share_ReleaseSync(struct com_object *self, UINT64 key)
{
    struct share *share = resource1x_from(self)->share;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, share->holder == resource1x_from(self),
               "this device has not acquired the mutex");
    share->holder = NULL;
    share->key = key;
    lock_notify();
    return S_OK;
}

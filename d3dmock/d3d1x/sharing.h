/* Resources that several devices open, and their keyed mutexes. */
#pragma once

#include "d3d1x/resource.h"

/* For a shared resource that has just been created or opened. */
enum status share_join(struct resource1x *resource);
/* For any resource that is being destroyed. */
void share_leave(struct resource1x *resource);
/* Fails if the resource has a keyed mutex that it has not acquired. */
enum status share_check_acquired(const struct resource1x *resource);

/* Each gives NULL if there is none. */
const struct traits *shared_traits(const struct resource *contents);
struct resource *shared_from_nt_handle(HANDLE handle);
struct resource *shared_from_name(const WCHAR *name);

HRESULT share_GetSharedHandle(struct com_object *self, HANDLE *handle);
HRESULT share_CreateSharedHandle(struct com_object *self, const SECURITY_ATTRIBUTES *security,
                                 DWORD access, const WCHAR *name, HANDLE *handle);
HRESULT share_AcquireSync(struct com_object *self, UINT64 key, DWORD milliseconds);
HRESULT share_ReleaseSync(struct com_object *self, UINT64 key);

/* Resources that several devices open, and their keyed mutexes. */
#pragma once

#include "d3d1x/resource.h"

/* For a shared resource that has just been created or opened. */
enum status share_join(struct resource1x *resource);
/* For any resource that is being destroyed. */
void share_leave(struct resource1x *resource);
/* Fails if the resource has a keyed mutex that it has not acquired. */
enum status share_check_acquired(const struct resource1x *resource);

HRESULT share_GetSharedHandle(struct com_object *self, HANDLE *handle);
HRESULT share_CreateSharedHandle(struct com_object *self, const SECURITY_ATTRIBUTES *security,
                                 DWORD access, const WCHAR *name, HANDLE *handle);
HRESULT share_AcquireSync(struct com_object *self, UINT64 key, DWORD milliseconds);
HRESULT share_ReleaseSync(struct com_object *self, UINT64 key);

HRESULT device_OpenSharedResource(struct com_object *self, HANDLE handle, const IID *iid,
                                  void **resource);
HRESULT device_OpenSharedResource1(struct com_object *self, HANDLE handle, const IID *iid,
                                   void **resource);
HRESULT device_OpenSharedResourceByName(struct com_object *self, const WCHAR *name, DWORD access,
                                        const IID *iid, void **resource);

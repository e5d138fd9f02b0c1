/* The methods that open a resource that another device has shared. */
#pragma once

#include "d3d1x/device.h"

HRESULT device_OpenSharedResource(struct com_object *self, HANDLE handle, const IID *iid,
                                  void **resource);
HRESULT device_OpenSharedResource1(struct com_object *self, HANDLE handle, const IID *iid,
                                   void **resource);
HRESULT device_OpenSharedResourceByName(struct com_object *self, const WCHAR *name, DWORD access,
                                        const IID *iid, void **resource);

/* Data that callers attach to an object under a GUID. These fit the slots of the same names. */
#pragma once

#include "com/class.h"

/* Direct3D 10, 11 and DXGI */
HRESULT com_SetPrivateData(struct com_object *self, const GUID *guid, UINT size, const void *data);
HRESULT com_SetPrivateDataInterface(struct com_object *self, const GUID *guid,
                                    const IUnknown *object);
HRESULT com_GetPrivateData(struct com_object *self, const GUID *guid, UINT *size, void *data);
#define COM_PRIVATE_DATA_SLOTS                                                                    \
    .SetPrivateData = com_SetPrivateData, .SetPrivateDataInterface = com_SetPrivateDataInterface, \
    .GetPrivateData = com_GetPrivateData

/* Direct3D 9 */
HRESULT com9_SetPrivateData(struct com_object *self, const GUID *guid, const void *data, DWORD size,
                            DWORD flags);
HRESULT com9_GetPrivateData(struct com_object *self, const GUID *guid, void *data, DWORD *size);
HRESULT com9_FreePrivateData(struct com_object *self, const GUID *guid);
#define COM9_PRIVATE_DATA_SLOTS                                                   \
    .SetPrivateData = com9_SetPrivateData, .GetPrivateData = com9_GetPrivateData, \
    .FreePrivateData = com9_FreePrivateData

void private_data_clear(struct com_object *object);

#include "d3d9/result.h"

#include <inttypes.h>

HRESULT result9_no_output(void)
{
    return INVALID_CALL("the pointer for the result is NULL");
}

HRESULT result9_given(const void *pointer, const char *role)
{
    return pointer ? D3D_OK : INVALID_CALL("%s is NULL", role);
}

HRESULT result9_in_range(uint64_t index, uint64_t count, const char *role)
{
    if (index < count)
        return D3D_OK;
    return INVALID_CALL("there is no %s %" PRIu64 "; the number must be below %" PRIu64, role,
                        index, count);
}

HRESULT result9_from_status(enum status status)
{
    if (status == STATUS_OK)
        return D3D_OK;
    return status == STATUS_OUT_OF_MEMORY ? E_OUTOFMEMORY : D3DERR_INVALIDCALL;
}

#include "com/results.h"

#include "calls/gate.h"
#include "com/directx.h"

#define NAMED(result)   \
    {                   \
        result, #result \
    }

static const struct {
    HRESULT result;
    const char *name;
} results[] = {
    NAMED(E_ABORT),
    NAMED(E_ACCESSDENIED),
    NAMED(E_FAIL),
    NAMED(E_HANDLE),
    NAMED(E_INVALIDARG),
    NAMED(E_NOINTERFACE),
    NAMED(E_NOTIMPL),
    NAMED(E_OUTOFMEMORY),
    NAMED(E_POINTER),
    NAMED(E_UNEXPECTED),
    NAMED(D3DERR_DEVICEHUNG),
    NAMED(D3DERR_DEVICELOST),
    NAMED(D3DERR_DEVICENOTRESET),
    NAMED(D3DERR_DEVICEREMOVED),
    NAMED(D3DERR_DRIVERINTERNALERROR),
    NAMED(D3DERR_INVALIDCALL),
    NAMED(D3DERR_INVALIDDEVICE),
    NAMED(D3DERR_MOREDATA),
    NAMED(D3DERR_NOTAVAILABLE),
    NAMED(D3DERR_NOTFOUND),
    NAMED(D3DERR_OUTOFVIDEOMEMORY),
    NAMED(D3DERR_UNSUPPORTEDTEXTUREFILTER),
    NAMED(D3DERR_WASSTILLDRAWING),
    NAMED(D3DERR_WRONGTEXTUREFORMAT),
    NAMED(DXGI_ERROR_ACCESS_DENIED),
    NAMED(DXGI_ERROR_ACCESS_LOST),
    NAMED(DXGI_ERROR_DEVICE_HUNG),
    NAMED(DXGI_ERROR_DEVICE_REMOVED),
    NAMED(DXGI_ERROR_DEVICE_RESET),
    NAMED(DXGI_ERROR_DRIVER_INTERNAL_ERROR),
    NAMED(DXGI_ERROR_FRAME_STATISTICS_DISJOINT),
    NAMED(DXGI_ERROR_INVALID_CALL),
    NAMED(DXGI_ERROR_MORE_DATA),
    NAMED(DXGI_ERROR_NOT_CURRENTLY_AVAILABLE),
    NAMED(DXGI_ERROR_NOT_FOUND),
    NAMED(DXGI_ERROR_SDK_COMPONENT_MISSING),
    NAMED(DXGI_ERROR_UNSUPPORTED),
    NAMED(DXGI_ERROR_WAIT_TIMEOUT),
    NAMED(DXGI_ERROR_WAS_STILL_DRAWING),
    NAMED(D3D10_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS),
    NAMED(D3D11_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS),
};

const char *result_name(int32_t result)
{
    for (size_t i = 0; i < ARRAY_SIZE(results); i++) {
        if (results[i].result == result)
            return results[i].name;
    }
    return NULL;
}

bool result_from_name(const char *name, int32_t *result)
{
    for (size_t i = 0; i < ARRAY_SIZE(results); i++) {
        if (strcmp(results[i].name, name) == 0) {
            *result = results[i].result;
            return true;
        }
    }
    return false;
}

HRESULT com_fail(HRESULT result, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    return result;
}

void com_note_refusal(void)
{
    gate_note_refusal();
}

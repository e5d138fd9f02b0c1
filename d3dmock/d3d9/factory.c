/* IDirect3D9 and IDirect3D9Ex: the adapters, and what they can do. */
#include "d3d9/caps.h"
#include "d3d9/device_class.h"
#include "d3d9/display.h"
#include "d3d9/formats.h"
#include "d3d9/swap_chain.h"

#include <stdio.h>

struct factory9 {
    struct com_object object;
    bool is_ex;
};

static bool factory_is_ex(const struct com_object *self)
{
    return ((const struct factory9 *)self)->is_ex;
}

static HRESULT adapter_check(UINT adapter)
{
    return result9_in_range(adapter, adapter_count(), "adapter");
}

static HRESULT driver_check(UINT adapter, D3DDEVTYPE type)
{
    TRY_RESULT(adapter_check(adapter));
    if (type == D3DDEVTYPE_SW)
        return NOT_AVAILABLE("no software rasteriser is registered for D3DDEVTYPE_SW");
    if (type != D3DDEVTYPE_HAL && type != D3DDEVTYPE_REF && type != D3DDEVTYPE_NULLREF)
        return INVALID_CALL("%u is not a device type", type);
    return D3D_OK;
}

static HRESULT display_format_check(D3DFORMAT format)
{
    if (format == D3DFMT_UNKNOWN)
        return INVALID_CALL("the display format is D3DFMT_UNKNOWN");
    if (display9_mode_count(format) == 0)
        return NOT_AVAILABLE("the display cannot be in %s", format9_name(format));
    return D3D_OK;
}

static UINT factory_GetAdapterCount(UNUSED struct com_object *self)
{
    return adapter_count();
}

static HRESULT factory_GetAdapterIdentifier(UNUSED struct com_object *self, UINT index,
                                            UNUSED DWORD flags, D3DADAPTER_IDENTIFIER9 *identifier)
{
    TRY_RESULT(adapter_check(index));

    const struct adapter *adapter = adapter_at(index);
    D3DADAPTER_IDENTIFIER9 found = {.Driver = "cuemu.dll",
                                    .VendorId = adapter->vendor_id,
                                    .DeviceId = adapter->device_id,
                                    .DeviceIdentifier = {.Data1 = (DWORD)adapter->luid}};
    snprintf(found.Description, sizeof found.Description, "%s", adapter->description);
    snprintf(found.DeviceName, sizeof found.DeviceName, "%s", adapter->display_name);
    return GIVE(identifier, found);
}

static HRESULT factory_GetAdapterLUID(UNUSED struct com_object *self, UINT adapter, LUID *luid)
{
    TRY_RESULT(adapter_check(adapter));

    const uint64_t number = adapter_at(adapter)->luid;
    return GIVE(luid, ((LUID){(DWORD)number, (LONG)(number >> 32)}));
}

static HMONITOR factory_GetAdapterMonitor(UNUSED struct com_object *self, UINT adapter)
{
    return adapter < adapter_count() ? HANDLE_POINTER(adapter_at(adapter)->luid) : NULL;
}

static UINT factory_GetAdapterModeCount(UNUSED struct com_object *self, UINT adapter,
                                        D3DFORMAT format)
{
    return adapter < adapter_count() ? display9_mode_count(format) : 0;
}

static UINT factory_GetAdapterModeCountEx(struct com_object *self, UINT adapter,
                                          const D3DDISPLAYMODEFILTER *filter)
{
    if (!filter || filter->ScanLineOrdering == D3DSCANLINEORDERING_INTERLACED)
        return 0;
    return factory_GetAdapterModeCount(self, adapter, filter->Format);
}

static HRESULT factory_EnumAdapterModes(UNUSED struct com_object *self, UINT adapter,
                                        D3DFORMAT format, UINT index, D3DDISPLAYMODE *mode)
{
    TRY_RESULT(adapter_check(adapter));
    TRY_RESULT(result9_in_range(index, display9_mode_count(format), "mode"));
    return GIVE(mode, display9_mode_at(format, index));
}

static HRESULT factory_EnumAdapterModesEx(struct com_object *self, UINT adapter,
                                          const D3DDISPLAYMODEFILTER *filter, UINT index,
                                          D3DDISPLAYMODEEX *mode)
{
    TRY_RESULT(adapter_check(adapter));
    TRY_RESULT(result9_given(filter, "the filter"));
    TRY_RESULT(
        result9_in_range(index, factory_GetAdapterModeCountEx(self, adapter, filter), "mode"));
    TRY_RESULT(GIVE(mode, ((D3DDISPLAYMODEEX){.Size = sizeof *mode})));
    return display9_give_ex(display9_mode_at(filter->Format, index), mode, NULL);
}

static HRESULT factory_GetAdapterDisplayMode(UNUSED struct com_object *self, UINT adapter,
                                             D3DDISPLAYMODE *mode)
{
    TRY_RESULT(adapter_check(adapter));
    return GIVE(mode, swap_chain9_adapter_mode(adapter));
}

static HRESULT factory_GetAdapterDisplayModeEx(UNUSED struct com_object *self, UINT adapter,
                                               D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation)
{
    TRY_RESULT(adapter_check(adapter));
    return display9_give_ex(swap_chain9_adapter_mode(adapter), mode, rotation);
}

static HRESULT factory_CheckDeviceType(UNUSED struct com_object *self, UINT adapter,
                                       D3DDEVTYPE type, D3DFORMAT display, D3DFORMAT back_buffer,
                                       BOOL is_windowed)
{
    const D3DFORMAT shown_as = display9_format_for(back_buffer);

    TRY_RESULT(driver_check(adapter, type));
    TRY_RESULT(display_format_check(display));
    if (shown_as == display ||
        (is_windowed && (back_buffer == D3DFMT_UNKNOWN || shown_as != D3DFMT_UNKNOWN)))
        return D3D_OK;
    return NOT_AVAILABLE("a display in %s cannot show a back buffer in %s", format9_name(display),
                         format9_name(back_buffer));
}

static HRESULT factory_CheckDeviceFormat(UNUSED struct com_object *self, UINT adapter,
                                         D3DDEVTYPE type, D3DFORMAT display, DWORD usage,
                                         D3DRESOURCETYPE resource_type, D3DFORMAT format)
{
    TRY_RESULT(driver_check(adapter, type));
    TRY_RESULT(display_format_check(display));
    if (resource_type < D3DRTYPE_SURFACE || resource_type > D3DRTYPE_CUBETEXTURE)
        return INVALID_CALL("resource type %u is not a surface, volume or texture", resource_type);
    return format9_check_use(format, resource_type, usage);
}

static HRESULT factory_CheckDeviceMultiSampleType(UNUSED struct com_object *self, UINT adapter,
                                                  D3DDEVTYPE type, D3DFORMAT format,
                                                  UNUSED BOOL is_windowed,
                                                  D3DMULTISAMPLE_TYPE multisampling, DWORD *levels)
{
    TRY_RESULT(driver_check(adapter, type));
    TRY_RESULT(result9_in_range(multisampling, D3DMULTISAMPLE_16_SAMPLES + 1, "multisample type"));
    if (format == D3DFMT_UNKNOWN)
        return INVALID_CALL("the format is D3DFMT_UNKNOWN");
    if (levels)
        *levels = multisampling9_quality_levels(multisampling);
    return format9_check_multisampling(format, multisampling);
}

static HRESULT factory_CheckDepthStencilMatch(UNUSED struct com_object *self, UINT adapter,
                                              D3DDEVTYPE type, D3DFORMAT display, D3DFORMAT target,
                                              D3DFORMAT depth)
{
    TRY_RESULT(driver_check(adapter, type));
    TRY_RESULT(display_format_check(display));
    TRY_RESULT(format9_check_use(target, D3DRTYPE_SURFACE, D3DUSAGE_RENDERTARGET));
    return format9_check_use(depth, D3DRTYPE_SURFACE, D3DUSAGE_DEPTHSTENCIL);
}

static HRESULT factory_CheckDeviceFormatConversion(UNUSED struct com_object *self, UINT adapter,
                                                   D3DDEVTYPE type, D3DFORMAT from, D3DFORMAT to)
{
    TRY_RESULT(driver_check(adapter, type));
    return format9_check_conversion(from, to);
}

static HRESULT factory_GetDeviceCaps(struct com_object *self, UINT adapter, D3DDEVTYPE type,
                                     D3DCAPS9 *caps)
{
    TRY_RESULT(driver_check(adapter, type));
    return GIVE(caps, caps9_describe(adapter, type, factory_is_ex(self)));
}

static HRESULT factory_CreateDevice(struct com_object *self, UINT adapter, D3DDEVTYPE type,
                                    HWND focus, DWORD flags, D3DPRESENT_PARAMETERS *parameters,
                                    IDirect3DDevice9 **device)
{
    const D3DDEVICE_CREATION_PARAMETERS creation = {adapter, type, focus, flags};

    TRY_RESULT(GIVE(device, NULL));
    TRY_RESULT(driver_check(adapter, type));
    return device9_create(self, factory_is_ex(self), &creation, parameters, device);
}

static HRESULT factory_CreateDeviceEx(struct com_object *self, UINT adapter, D3DDEVTYPE type,
                                      HWND focus, DWORD flags, D3DPRESENT_PARAMETERS *parameters,
                                      D3DDISPLAYMODEEX *mode, IDirect3DDevice9Ex **device)
{
    IDirect3DDevice9 *created;

    TRY_RESULT(GIVE(device, NULL));
    TRY_RESULT(display9_check_ex(parameters, mode));
    TRY_RESULT(factory_CreateDevice(self, adapter, type, focus, flags, parameters, &created));
    *device = (IDirect3DDevice9Ex *)created;
    return D3D_OK;
}

static bool factory_offers(struct com_object *self, const IID *iid)
{
    return factory_is_ex(self) || !IsEqualGUID(iid, &IID_IDirect3D9Ex);
}

static const struct IDirect3D9Ex_methods factory_methods = {
    .GetAdapterCount = factory_GetAdapterCount,
    .GetAdapterIdentifier = factory_GetAdapterIdentifier,
    .GetAdapterLUID = factory_GetAdapterLUID,
    .GetAdapterMonitor = factory_GetAdapterMonitor,
    .GetAdapterModeCount = factory_GetAdapterModeCount,
    .GetAdapterModeCountEx = factory_GetAdapterModeCountEx,
    .EnumAdapterModes = factory_EnumAdapterModes,
    .EnumAdapterModesEx = factory_EnumAdapterModesEx,
    .GetAdapterDisplayMode = factory_GetAdapterDisplayMode,
    .GetAdapterDisplayModeEx = factory_GetAdapterDisplayModeEx,
    .CheckDeviceType = factory_CheckDeviceType,
    .CheckDeviceFormat = factory_CheckDeviceFormat,
    .CheckDeviceMultiSampleType = factory_CheckDeviceMultiSampleType,
    .CheckDepthStencilMatch = factory_CheckDepthStencilMatch,
    .CheckDeviceFormatConversion = factory_CheckDeviceFormatConversion,
    .GetDeviceCaps = factory_GetDeviceCaps,
    .CreateDevice = factory_CreateDevice,
    .CreateDeviceEx = factory_CreateDeviceEx,
};

COM_STATIC_CLASS(factory9_class) = {
    .name = "Direct3D 9 factory",
    .size = sizeof(struct factory9),
    .faces = {COM_FACE(IDirect3D9Ex, &factory_methods)},
    .offers = factory_offers,
};

static struct com_object *factory_create(bool is_ex)
{
    struct factory9 *factory = com_create(&factory9_class, NULL);

    if (!factory)
        return NULL;
    factory->is_ex = is_ex;
    return &factory->object;
}

IDirect3D9 *impl_Direct3DCreate9(UNUSED UINT sdk_version)
{
    return COM_POINTER(IDirect3D9, factory_create(false));
}

HRESULT impl_Direct3DCreate9Ex(UNUSED UINT sdk_version, IDirect3D9Ex **factory)
{
    TRY_RESULT(GIVE(factory, COM_POINTER(IDirect3D9Ex, factory_create(true))));
    return *factory ? D3D_OK : E_OUTOFMEMORY;
}

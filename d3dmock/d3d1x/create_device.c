/* The six functions that create a device. */
#include "d3d1x/binding_rules.h"
#include "d3d1x/context_face.h"
#include "d3d1x/device_faces.h"
#include "d3d1x/resource_create.h"
#include "d3d1x/view.h"
#include "dxgi/adapter.h"
#include "dxgi/factory.h"
#include "dxgi/swap_chain.h"

struct request {
    enum graphics_api api;
    IDXGIAdapter *adapter;
    D3D_DRIVER_TYPE driver; /* UNKNOWN when there is an adapter */
    HMODULE software;
    UINT flags;
    D3D_FEATURE_LEVEL level;
    const DXGI_SWAP_CHAIN_DESC *chain_desc;
    IDXGISwapChain **chain;
};

static void renderer_await_turn(struct dxgi_device *device)
{
    device_await_turn(device_of(&device->object));
}

static void renderer_unbind(struct com_object *texture, bool only_as_target)
{
    pipeline_unbind_resource(&device_of(texture)->pipeline,
                             only_as_target ? BANK_TARGETS + 1 : BANK_COUNT,
                             resource1x_from(texture));
}

static const struct dxgi_renderer renderer = {resource1x_create_surface, renderer_await_turn,
                                              renderer_unbind, resource_has_referenced_view};

static const char *driver_ineligibility(D3D_DRIVER_TYPE driver)
{
    switch (driver) {
    case D3D_DRIVER_TYPE_REFERENCE:
        return "it is a reference device";
    case D3D_DRIVER_TYPE_NULL:
        return "it is a null device";
    case D3D_DRIVER_TYPE_SOFTWARE:
        return "it is a software device";
    case D3D_DRIVER_TYPE_WARP:
        return "it is a WARP device";
    default:
        return NULL;
    }
}

/* Gives a public reference. */
static HRESULT adapter_choose(const struct request *request, struct com_object **adapter)
{
    REQUIRE_OR(E_INVALIDARG, request->driver <= D3D_DRIVER_TYPE_WARP, "the driver type is unknown");
    REQUIRE_OR(E_INVALIDARG, !request->software == (request->driver != D3D_DRIVER_TYPE_SOFTWARE),
               "a software module goes with the software driver type, and with no other");
    REQUIRE_OR(E_INVALIDARG, !request->adapter == (request->driver != D3D_DRIVER_TYPE_UNKNOWN),
               "the driver type must be %s when, and only when, an adapter is given",
               request->api == GRAPHICS_D3D10 ? "hardware" : "D3D_DRIVER_TYPE_UNKNOWN");
    if (request->adapter) {
        *adapter = com_from_pointer(request->adapter, &dxgi_adapter_class, "the adapter");
        return *adapter ? (com_AddRef(*adapter), S_OK) : E_INVALIDARG;
    }

    struct com_object *factory = dxgi_factory_create();
    if (!factory)
        return E_OUTOFMEMORY;
    *adapter = dxgi_adapter_create(factory, request->driver == D3D_DRIVER_TYPE_HARDWARE
                                                ? adapter_at(0)
                                                : dxgi_software_adapter());
    com_Release(factory);
    return *adapter ? S_OK : E_OUTOFMEMORY;
}

static HRESULT device_equip(struct device *device, const struct request *request)
{
    struct com_object *self = &device->dxgi.object, *adapter = self->parent;
    const bool is_10 = request->api == GRAPHICS_D3D10;

    device->dxgi.renderer = &renderer;
    device->api = request->api;
    device->level = request->level;
    device->flags = request->flags;
    device->text_filter_size[0] = device->text_filter_size[1] = 1;
    subject_init_plain(&self->graphics.subject, is_10 ? "ID3D10Device" : "ID3D11Device");
    self->graphics.role = ROLE_DEVICE;
    self->graphics.device = &self->graphics;
    self->graphics.adapter = adapter->graphics.adapter;
    self->graphics.is_thread_safe = is_10 && !(request->flags & D3D10_CREATE_DEVICE_SINGLETHREADED);
    self->graphics.ineligibility = driver_ineligibility(
        request->adapter && self->graphics.adapter == dxgi_software_adapter() ? D3D_DRIVER_TYPE_WARP
                                                                              : request->driver);
    pipeline_reset(&device->pipeline);
    device->context = child_create(&context_class, device);
    if (!device->context)
        return E_OUTOFMEMORY;
    return request->chain
               ? swap_chain_create(adapter->parent, self, request->chain_desc, request->chain)
               : S_OK;
}

/* Gives a public reference. */
static HRESULT device_create(const struct request *request, struct device **created)
{
    struct com_object *adapter = NULL;

    TRY_RESULT(adapter_choose(request, &adapter));
    struct device *device = com_create(&device_class, adapter);
    com_Release(adapter);
    if (!device)
        return E_OUTOFMEMORY;

    const HRESULT result = device_equip(device, request);
    if (FAILED(result))
        com_Release(&device->dxgi.object);
    else
        *created = device;
    return result;
}

static bool level_is_supported(UINT level, D3D_FEATURE_LEVEL highest)
{
    static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_9_1,  D3D_FEATURE_LEVEL_9_2,
                                               D3D_FEATURE_LEVEL_9_3,  D3D_FEATURE_LEVEL_10_0,
                                               D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_11_0,
                                               D3D_FEATURE_LEVEL_11_1};

    for (size_t i = 0; i < ARRAY_SIZE(levels); i++) {
        if (levels[i] == level)
            return level <= highest;
    }
    return false;
}

HRESULT impl_D3D11CreateDeviceAndSwapChain(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver,
                                           HMODULE software, UINT flags,
                                           const D3D_FEATURE_LEVEL *levels, UINT level_count,
                                           UINT sdk_version UNUSED,
                                           const DXGI_SWAP_CHAIN_DESC *chain_desc,
                                           IDXGISwapChain **chain, ID3D11Device **output,
                                           D3D_FEATURE_LEVEL *level, ID3D11DeviceContext **context)
{
    struct request request = {GRAPHICS_D3D11,         adapter,    driver, software, flags,
                              D3D_FEATURE_LEVEL_11_0, chain_desc, chain};
    struct device *device;

    ANSWER_IF_ASKED(chain, NULL);
    ANSWER_IF_ASKED(output, NULL);
    ANSWER_IF_ASKED(level, 0);
    ANSWER_IF_ASKED(context, NULL);
    for (UINT i = 0; levels && i < level_count; i++) {
        request.level = levels[i];
        if (level_is_supported(request.level, D3D_FEATURE_LEVEL_11_1))
            break;
    }
    REQUIRE_OR(DXGI_ERROR_UNSUPPORTED, level_is_supported(request.level, D3D_FEATURE_LEVEL_11_1),
               "none of the feature levels is from 9.1 to 11.1");
    TRY_RESULT(device_create(&request, &device));
    ANSWER_IF_ASKED(output, COM_SHARE(ID3D11Device, &device->dxgi.object));
    ANSWER_IF_ASKED(level, device->level);
    ANSWER_IF_ASKED(context, COM_SHARE(ID3D11DeviceContext, device->context));
    com_Release(&device->dxgi.object);
    return output || context || chain ? S_OK : S_FALSE;
}

HRESULT impl_D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver, HMODULE software,
                               UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count,
                               UINT sdk_version, ID3D11Device **device, D3D_FEATURE_LEVEL *level,
                               ID3D11DeviceContext **context)
{
    return impl_D3D11CreateDeviceAndSwapChain(adapter, driver, software, flags, levels, level_count,
                                              sdk_version, NULL, NULL, device, level, context);
}

/* Direct3D 10 has no unknown type: it takes the hardware type with an adapter. */
static D3D_DRIVER_TYPE driver_from_10(D3D10_DRIVER_TYPE driver, bool has_adapter)
{
    switch (driver) {
    case D3D10_DRIVER_TYPE_HARDWARE:
        return has_adapter ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_HARDWARE;
    case D3D10_DRIVER_TYPE_REFERENCE:
        return D3D_DRIVER_TYPE_REFERENCE;
    case D3D10_DRIVER_TYPE_NULL:
        return D3D_DRIVER_TYPE_NULL;
    case D3D10_DRIVER_TYPE_SOFTWARE:
        return D3D_DRIVER_TYPE_SOFTWARE;
    case D3D10_DRIVER_TYPE_WARP:
        return D3D_DRIVER_TYPE_WARP;
    default:
        return D3D_DRIVER_TYPE_WARP + 1;
    }
}

HRESULT impl_D3D10CreateDeviceAndSwapChain1(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE driver,
                                            HMODULE software, UINT flags,
                                            D3D10_FEATURE_LEVEL1 level, UINT sdk_version UNUSED,
                                            DXGI_SWAP_CHAIN_DESC *chain_desc,
                                            IDXGISwapChain **chain, ID3D10Device1 **output)
{
    const struct request request = {GRAPHICS_D3D10, adapter, driver_from_10(driver, adapter),
                                    software,       flags,   (D3D_FEATURE_LEVEL)level,
                                    chain_desc,     chain};
    struct device *device;

    ANSWER_IF_ASKED(chain, NULL);
    TRY_RESULT(ANSWER(output, NULL));
    REQUIRE_OR(E_INVALIDARG, level_is_supported(level, D3D_FEATURE_LEVEL_10_1),
               "the feature level %#x is not from 9.1 to 10.1", level);
    TRY_RESULT(device_create(&request, &device));
    *output = COM_POINTER(ID3D10Device1, &device->dxgi.object);
    return S_OK;
}

HRESULT impl_D3D10CreateDevice1(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE driver, HMODULE software,
                                UINT flags, D3D10_FEATURE_LEVEL1 level, UINT sdk_version,
                                ID3D10Device1 **device)
{
    return impl_D3D10CreateDeviceAndSwapChain1(adapter, driver, software, flags, level, sdk_version,
                                               NULL, NULL, device);
}

HRESULT impl_D3D10CreateDeviceAndSwapChain(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE driver,
                                           HMODULE software, UINT flags, UINT sdk_version,
                                           DXGI_SWAP_CHAIN_DESC *chain_desc, IDXGISwapChain **chain,
                                           ID3D10Device **device)
{
    return impl_D3D10CreateDeviceAndSwapChain1(adapter, driver, software, flags,
                                               D3D10_FEATURE_LEVEL_10_0, sdk_version, chain_desc,
                                               chain, (ID3D10Device1 **)device);
}

HRESULT impl_D3D10CreateDevice(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE driver, HMODULE software,
                               UINT flags, UINT sdk_version, ID3D10Device **device)
{
    return impl_D3D10CreateDeviceAndSwapChain(adapter, driver, software, flags, sdk_version, NULL,
                                              NULL, device);
}

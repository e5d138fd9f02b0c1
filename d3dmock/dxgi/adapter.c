#include "dxgi/adapter.h"

#include "com/private_data.h"
#include "dxgi/answer.h"
#include "dxgi/output.h"
#include "generated/dxgi.h"

struct adapter *dxgi_software_adapter(void)
{
    /* Programs recognise WARP by these two ids. */
    static struct adapter software = {.cuda_ordinal = NO_CUDA,
                                      .description = "cuemu software renderer",
                                      .vendor_id = 0x1414,
                                      .device_id = 0x8c,
                                      .luid = 0xc0ddf};

    return &software;
}

static HRESULT adapter_EnumOutputs(struct com_object *self, UINT index, IDXGIOutput **output)
{
    TRY_RESULT(ANSWER(output, NULL));
    REQUIRE_OR(DXGI_ERROR_NOT_FOUND,
               index == 0 && self->graphics.adapter != dxgi_software_adapter(),
               "%s has no output %u", self->graphics.adapter->description, index);
    return dxgi_hand_over(dxgi_output_create(self), &IID_IDXGIOutput, (void **)output);
}

/* Each version of the description starts with the one before. */
static HRESULT adapter_describe(const struct adapter *adapter, void *output, size_t size)
{
    const bool is_software = adapter == dxgi_software_adapter();
    DXGI_ADAPTER_DESC2 desc = {
        .VendorId = adapter->vendor_id,
        .DeviceId = adapter->device_id,
        .DedicatedVideoMemory = is_software ? 0 : adapter_total_bytes(),
        .SharedSystemMemory = adapter_total_bytes(),
        .AdapterLuid = {(DWORD)adapter->luid, (LONG)(adapter->luid >> 32)},
        .Flags = is_software ? DXGI_ADAPTER_FLAG_SOFTWARE : 0,
    };

    REQUIRE_OR(E_INVALIDARG, output, "the output pointer is NULL");
    swprintf(desc.Description, ARRAY_SIZE(desc.Description), L"%s", adapter->description);
    memcpy(output, &desc, size);
    return S_OK;
}

static HRESULT adapter_GetDesc(struct com_object *self, DXGI_ADAPTER_DESC *desc)
{
    return adapter_describe(self->graphics.adapter, desc, sizeof *desc);
}

static HRESULT adapter_GetDesc1(struct com_object *self, DXGI_ADAPTER_DESC1 *desc)
{
    return adapter_describe(self->graphics.adapter, desc, sizeof *desc);
}

static HRESULT adapter_GetDesc2(struct com_object *self, DXGI_ADAPTER_DESC2 *desc)
{
    return adapter_describe(self->graphics.adapter, desc, sizeof *desc);
}

static HRESULT adapter_CheckInterfaceSupport(struct com_object *self UNUSED, const GUID *iid,
                                             LARGE_INTEGER *version)
{
    static const LARGE_INTEGER driver_version = {.QuadPart = 32LL << 48 | 15 << 16 | 8000};

    REQUIRE_OR(DXGI_ERROR_UNSUPPORTED,
               iid && (IsEqualIID(iid, &IID_IDXGIDevice) || IsEqualIID(iid, &IID_ID3D10Device) ||
                       IsEqualIID(iid, &IID_ID3D10Device1)),
               "it answers only for IDXGIDevice, ID3D10Device and ID3D10Device1");
    ANSWER_IF_ASKED(version, driver_version);
    return S_OK;
}

static const struct IDXGIAdapter2_methods adapter_methods = {
    DXGI_OBJECT_SLOTS,
    .EnumOutputs = adapter_EnumOutputs,
    .GetDesc = adapter_GetDesc,
    .CheckInterfaceSupport = adapter_CheckInterfaceSupport,
    .GetDesc1 = adapter_GetDesc1,
    .GetDesc2 = adapter_GetDesc2,
};

COM_CLASS(dxgi_adapter_class) = {
    .name = "DXGI adapter",
    .size = sizeof(struct com_object),
    .faces = {COM_FACE(IDXGIAdapter2, &adapter_methods)},
};

struct com_object *dxgi_adapter_create(struct com_object *factory, struct adapter *adapter)
{
    struct com_object *object = com_create(&dxgi_adapter_class, factory);

    if (object) {
        object->graphics.role = ROLE_ADAPTER;
        object->graphics.adapter = adapter;
    }
    return object;
}

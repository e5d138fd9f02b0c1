#include "dxgi/output.h"

#include "com/private_data.h"
#include "dxgi/answer.h"
#include "generated/dxgi.h"
#include "win32/screen.h"

bool dxgi_format_is_displayable(DXGI_FORMAT format)
{
    switch (format) {
    case DXGI_FORMAT_R16G16B16A16_FLOAT:
    case DXGI_FORMAT_R10G10B10A2_UNORM:
    case DXGI_FORMAT_R8G8B8A8_UNORM:
    case DXGI_FORMAT_R8G8B8A8_UNORM_SRGB:
    case DXGI_FORMAT_B8G8R8A8_UNORM:
    case DXGI_FORMAT_B8G8R8A8_UNORM_SRGB:
        return true;
    default:
        return false;
    }
}

static DXGI_MODE_DESC1 mode_at(size_t index, DXGI_FORMAT format)
{
    return (DXGI_MODE_DESC1){.Width = screen_sizes[index].width,
                             .Height = screen_sizes[index].height,
                             .RefreshRate = {SCREEN_REFRESH_RATE, 1},
                             .Format = format,
                             .ScanlineOrdering = DXGI_MODE_SCANLINE_ORDER_PROGRESSIVE};
}

static HRESULT output_GetDesc(struct com_object *self, DXGI_OUTPUT_DESC *desc)
{
    const struct adapter *adapter = self->parent->graphics.adapter;
    const LONG left = (LONG)adapter->index * SCREEN_WIDTH;
    DXGI_OUTPUT_DESC monitor = {
        .DesktopCoordinates = {left, 0, left + SCREEN_WIDTH, SCREEN_HEIGHT},
        .AttachedToDesktop = TRUE,
        .Rotation = DXGI_MODE_ROTATION_IDENTITY,
        .Monitor = HANDLE_POINTER(adapter->index + 1),
    };

    swprintf(monitor.DeviceName, ARRAY_SIZE(monitor.DeviceName), L"%s", adapter->display_name);
    return ANSWER(desc, monitor);
}

/* DXGI_MODE_DESC1 starts with a DXGI_MODE_DESC, so `size` chooses between them. */
static HRESULT modes_list(DXGI_FORMAT format, UINT *count, void *modes, size_t size)
{
    const UINT total = dxgi_format_is_displayable(format) ? SCREEN_SIZE_COUNT : 0;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, count, "the pointer to the count is NULL");
    for (size_t i = 0; modes && i < total && i < *count; i++) {
        const DXGI_MODE_DESC1 mode = mode_at(i, format);

        memcpy((char *)modes + i * size, &mode, size);
    }
    REQUIRE_OR(DXGI_ERROR_MORE_DATA, !modes || *count >= total,
               "there are %u modes, but room for %u", total, *count);
    *count = total;
    return S_OK;
}

static HRESULT output_GetDisplayModeList(struct com_object *self UNUSED, DXGI_FORMAT format,
                                         UINT flags UNUSED, UINT *count, DXGI_MODE_DESC *modes)
{
    return modes_list(format, count, modes, sizeof *modes);
}

static HRESULT output_GetDisplayModeList1(struct com_object *self UNUSED, DXGI_FORMAT format,
                                          UINT flags UNUSED, UINT *count, DXGI_MODE_DESC1 *modes)
{
    return modes_list(format, count, modes, sizeof *modes);
}

static long long size_distance(size_t index, const DXGI_MODE_DESC *mode)
{
    return llabs((long long)screen_sizes[index].width - mode->Width) +
           llabs((long long)screen_sizes[index].height - mode->Height);
}

static HRESULT mode_match(const void *wanted, void *closest, size_t size, const IUnknown *device)
{
    DXGI_MODE_DESC mode;
    size_t best = SCREEN_SIZE_COUNT - 1;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, wanted && closest, "a pointer to a mode is NULL");
    memcpy(&mode, wanted, sizeof mode);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, mode.Format || device,
               "the format may be unknown only when a device is given");
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, !mode.Width == !mode.Height,
               "only one of the width and the height is 0");
    mode.Format = mode.Format ? mode.Format : DXGI_FORMAT_R8G8B8A8_UNORM;
    REQUIRE_OR(DXGI_ERROR_NOT_FOUND, dxgi_format_is_displayable(mode.Format),
               "no mode has format %u", mode.Format);
    for (size_t i = 0; mode.Width && i < SCREEN_SIZE_COUNT; i++)
        best = size_distance(i, &mode) < size_distance(best, &mode) ? i : best;

    const DXGI_MODE_DESC1 match = mode_at(best, mode.Format);
    memcpy(closest, &match, size);
    return S_OK;
}

static HRESULT output_FindClosestMatchingMode(struct com_object *self UNUSED,
                                              const DXGI_MODE_DESC *mode, DXGI_MODE_DESC *closest,
                                              IUnknown *device)
{
    return mode_match(mode, closest, sizeof *closest, device);
}

static HRESULT output_FindClosestMatchingMode1(struct com_object *self UNUSED,
                                               const DXGI_MODE_DESC1 *mode,
                                               DXGI_MODE_DESC1 *closest, IUnknown *device)
{
    return mode_match(mode, closest, sizeof *closest, device);
}

static const struct IDXGIOutput1_methods output_methods = {
    DXGI_OBJECT_SLOTS,
    .GetDesc = output_GetDesc,
    .GetDisplayModeList = output_GetDisplayModeList,
    .FindClosestMatchingMode = output_FindClosestMatchingMode,
    .GetDisplayModeList1 = output_GetDisplayModeList1,
    .FindClosestMatchingMode1 = output_FindClosestMatchingMode1,
    .inert = {.WaitForVBlank = true},
};

COM_CLASS(dxgi_output_class) = {
    .name = "DXGI output",
    .size = sizeof(struct com_object),
    .faces = {COM_FACE(IDXGIOutput1, &output_methods)},
};

struct com_object *dxgi_output_create(struct com_object *adapter)
{
    return com_create(&dxgi_output_class, adapter);
}

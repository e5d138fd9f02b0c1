#include "version.h"

#include <d3d11.h>

typedef ID3D11Texture2D Texture;
typedef D3D11_TEXTURE2D_DESC TextureDesc;
static ID3D11Device *device;
static ID3D11DeviceContext *context;

#include "d3d1x.h"

static void device_open(void)
{
    MUST(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                           &device, NULL, &context));
}

static void round_trip(const struct frame *frame)
{
    D3D11_MAPPED_SUBRESOURCE mapped;

    frame_send_to_staging(frame);
    MUST(CALL(context, Map, (ID3D11Resource *)staging, 0, D3D11_MAP_READ, 0, &mapped));
    frame_copy(frame, frame->out, frame_pitch(frame), mapped.pData, mapped.RowPitch);
    CALL(context, Unmap, (ID3D11Resource *)staging, 0);
}

const struct version d3d11_version = {
    "d3d11", 3, device_open, device_close, create_and_release, frame_open, frame_close, round_trip};

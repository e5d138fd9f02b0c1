#include "version.h"

#include <d3d10_1.h>

typedef ID3D10Texture2D Texture;
typedef D3D10_TEXTURE2D_DESC TextureDesc;
static ID3D10Device *device, *context;

#include "d3d1x.h"

static void device_open(void)
{
    MUST(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device));
    context = device;
    CALL(context, AddRef);
}

static void round_trip(const struct frame *frame)
{
    D3D10_MAPPED_TEXTURE2D mapped;

    frame_send_to_staging(frame);
    MUST(CALL(staging, Map, 0, D3D10_MAP_READ, 0, &mapped));
    frame_copy(frame, frame->out, frame_pitch(frame), mapped.pData, mapped.RowPitch);
    CALL(staging, Unmap, 0);
}

const struct version d3d10_version = {
    "d3d10", 3, device_open, device_close, create_and_release, frame_open, frame_close, round_trip};

#include "d3d9/swap_chain.h"

#include "d3d9/changes.h"
#include "d3d9/display.h"
#include "d3d9/region.h"
#include "win32/window.h"

static const uint32_t origin[3];

static struct subresource_ref ref_whole(struct resource *resource)
{
    return (struct subresource_ref){resource, 0};
}

static struct resource *back_storage(const struct swap_chain9 *chain, UINT index)
{
    return chain->buffers.back[index]->graphics.resource;
}

static void chain_empty(struct com_object *self)
{
    struct swap_chain9 *chain = (struct swap_chain9 *)self;

    back_buffers9_drop(&chain->buffers);
    resource_release(chain->front);
    resource_release(chain->spare);
    chain->front = chain->spare = NULL;
}

void swap_chain9_adopt(struct swap_chain9 *chain, const struct back_buffers9 *buffers,
                       D3DPRESENT_PARAMETERS *asked)
{
    HWND window = asked->hDeviceWindow;

    chain_empty(&chain->object);
    chain->buffers = *buffers;
    for (UINT i = 0; i < buffers->parameters.BackBufferCount; i++)
        ((struct resource9 *)buffers->back[i])->swap_chain = &chain->object;
    *asked = buffers->parameters;
    asked->hDeviceWindow = window;
}

/* Screen memory belongs to the display, so it is not charged to the program's budget. */
static enum status screen_copy_ensure(const struct resource *back, struct resource **copy)
{
    struct resource_desc desc = back->desc;

    desc.type_name = "front buffer";
    desc.residence = RESIDENCE_SYSTEM;
    desc.flags = 0;
    return *copy ? STATUS_OK : resource_create(&desc, back->adapter, copy);
}

/* Each buffer passes its pixels on, and the last takes those that were on the screen. */
static enum status chain_flip(struct swap_chain9 *chain)
{
    struct resource *old_front = chain->front;
    const UINT count = chain->buffers.parameters.BackBufferCount;

    TRY(screen_copy_ensure(back_storage(chain, 0), &chain->spare));
    /* Storage is made at its first use, which must not fail once pixels have moved. */
    TRY(storage_commit(&old_front->storage));
    for (UINT i = 0; i < count; i++)
        TRY(storage_commit(&back_storage(chain, i)->storage));
    TRY(resource_copy(ref_whole(chain->spare), origin, ref_whole(back_storage(chain, 0)), NULL));
    for (UINT i = 0; i < count; i++) {
        struct resource *next = i + 1 < count ? back_storage(chain, i + 1) : old_front;

        TRY(resource_copy(ref_whole(back_storage(chain, i)), origin, ref_whole(next), NULL));
    }
    chain->front = chain->spare;
    chain->spare = old_front;
    return STATUS_OK;
}

static enum status chain_swap(struct swap_chain9 *chain)
{
    const D3DSWAPEFFECT effect = chain->buffers.parameters.SwapEffect;
    const bool flips = effect == D3DSWAPEFFECT_FLIP || effect == D3DSWAPEFFECT_FLIPEX;
    struct resource *back = back_storage(chain, 0);

    /* A mapped buffer has been reported already, and an untouched one is as black as the screen. */
    if (back->is_mapped || (!flips && !back->storage.bytes && !back->subresources[0].drawn_by))
        return STATUS_OK;
    TRY(screen_copy_ensure(back, &chain->front));
    if (flips)
        return chain_flip(chain);
    return resource_copy(ref_whole(chain->front), origin, ref_whole(back), NULL);
}

/* Of a source that is stretched over `length` from `start`, keeps what lands in [first, end). */
static void span_crop(uint32_t *source_first, uint32_t *source_end, int64_t start, int64_t length,
                      uint32_t first, uint32_t end)
{
    const uint64_t source_length = *source_end - *source_first;

    *source_end = *source_first +
                  (uint32_t)divide_up((uint64_t)(end - start) * source_length, (uint64_t)length);
    *source_first += (uint32_t)((uint64_t)(first - start) * source_length / (uint64_t)length);
}

/* With no window, the picture is at the screen's corner. */
static void chain_place(struct swap_chain9 *chain, const RECT *source, const RECT *target,
                        HWND window)
{
    const struct box screen = {
        .right = chain->buffers.mode.Width, .bottom = chain->buffers.mode.Height, .back = 1};
    struct box *shown = &chain->shown, *at = &chain->shown_at;

    *shown = box_whole(back_storage(chain, 0), 0);
    RECT client = {0, 0, (LONG)shown->right, (LONG)shown->bottom};
    if (chain->buffers.parameters.Windowed)
        window_client_on_screen(window, &client);
    if (source)
        *shown = box9_clip(*shown, source->left, source->top, source->right, source->bottom);

    const RECT to =
        target ? *target : (RECT){0, 0, client.right - client.left, client.bottom - client.top};
    const int64_t left = (int64_t)client.left + to.left, width = (int64_t)to.right - to.left;
    const int64_t top = (int64_t)client.top + to.top, height = (int64_t)to.bottom - to.top;
    *at = box9_clip(screen, client.left, client.top, client.right, client.bottom);
    *at = box9_clip(*at, left, top, left + width, top + height);
    if (box9_is_empty(at) || box9_is_empty(shown))
        return;
    span_crop(&shown->left, &shown->right, left, width, at->left, at->right);
    span_crop(&shown->top, &shown->bottom, top, height, at->top, at->bottom);
}

static HRESULT chain_Present(struct com_object *self, const RECT *source, const RECT *target,
                             HWND override, UNUSED const RGNDATA *dirty, UNUSED DWORD flags)
{
    struct swap_chain9 *chain = (struct swap_chain9 *)self;
    struct device9 *device = device9_of(self);
    HWND window = override ? override : chain->buffers.parameters.hDeviceWindow;

    /* Failures count too, so that a program that ignores them still comes to its end. */
    window_note_present(window);
    TRY_RESULT(device9_check_health(device));
    if (device->is_in_scene && device->targets[0] == chain->buffers.back[0])
        return INVALID_CALL("the back buffer is the target of a scene; call EndScene first");
    graphics_present(&device->object.graphics, back_storage(chain, 0));
    TRY_RESULT(device9_check_health(device));
    TRY_RESULT(result9_from_status(chain_swap(chain)));
    chain_place(chain, source, target, window);
    chain->present_count++;
    QueryPerformanceCounter(&chain->presented_at);
    return D3D_OK;
}

static HRESULT chain_GetFrontBufferData(struct com_object *self, IDirect3DSurface9 *pointer)
{
    static const uint8_t black[] = {0, 0, 0, 0xff};
    const struct swap_chain9 *chain = (struct swap_chain9 *)self;
    const D3DDISPLAYMODE *mode = &chain->buffers.mode;
    struct device9 *device = device9_use(self->parent);
    struct resource9 *surface;

    TRY_RESULT(surface9_find(device, pointer, "the destination", &surface));
    TRY_RESULT(resource9_check_pool(surface, D3DPOOL_SYSTEMMEM, "the destination"));

    const struct subresource_ref to = resource9_ref(surface);
    const D3DSURFACE_DESC desc = surface9_describe(surface, to.index);
    if (desc.Format != D3DFMT_A8R8G8B8 || desc.Width != mode->Width || desc.Height != mode->Height)
        return INVALID_CALL(
            "the destination, %s, must be D3DFMT_A8R8G8B8 and %ux%u like the screen",
            RESOURCE9_TEXT(surface), mode->Width, mode->Height);
    TRY_RESULT(device9_check_health(device));
    TRY_RESULT(result9_from_status(resource_fill(to, NULL, black, NULL, sizeof black)));
    texture9_note_write(surface, to.index, NULL);
    if (!chain->front || box9_is_empty(&chain->shown) || box9_is_empty(&chain->shown_at))
        return D3D_OK;
    return result9_from_status(resource_stretch(to, &chain->shown_at, ref_whole(chain->front),
                                                &chain->shown, NULL, FILTER_POINT));
}

static HRESULT chain_GetBackBuffer(struct com_object *self, UINT index,
                                   UNUSED D3DBACKBUFFER_TYPE type, IDirect3DSurface9 **surface)
{
    const struct back_buffers9 *buffers = &((struct swap_chain9 *)self)->buffers;

    TRY_RESULT(result9_in_range(index, buffers->parameters.BackBufferCount, "back buffer"));
    return GIVE(surface, COM_SHARE(IDirect3DSurface9, buffers->back[index]));
}

/* The beam moves one line for each look, so a loop that waits for any position ends. */
static HRESULT chain_GetRasterStatus(struct com_object *self, D3DRASTER_STATUS *status)
{
    struct swap_chain9 *chain = (struct swap_chain9 *)self;
    const UINT line = chain->scan_line % chain->buffers.mode.Height;

    chain->scan_line = line + 1;
    return GIVE(status, ((D3DRASTER_STATUS){line == 0, line}));
}

static HRESULT chain_GetDisplayMode(struct com_object *self, D3DDISPLAYMODE *mode)
{
    return GIVE(mode, ((struct swap_chain9 *)self)->buffers.mode);
}

static HRESULT chain_GetDisplayModeEx(struct com_object *self, D3DDISPLAYMODEEX *mode,
                                      D3DDISPLAYROTATION *rotation)
{
    return display9_give_ex(((struct swap_chain9 *)self)->buffers.mode, mode, rotation);
}

static HRESULT chain_GetPresentParameters(struct com_object *self,
                                          D3DPRESENT_PARAMETERS *parameters)
{
    return GIVE(parameters, ((struct swap_chain9 *)self)->buffers.parameters);
}

static HRESULT chain_GetLastPresentCount(struct com_object *self, UINT *count)
{
    return GIVE(count, ((struct swap_chain9 *)self)->present_count);
}

/* The display refreshes once for each Present, so no frame is ever late. */
static HRESULT chain_GetPresentStats(struct com_object *self, D3DPRESENTSTATS *statistics)
{
    const struct swap_chain9 *chain = (struct swap_chain9 *)self;

    return GIVE(statistics, ((D3DPRESENTSTATS){.PresentCount = chain->present_count,
                                               .PresentRefreshCount = chain->present_count,
                                               .SyncRefreshCount = chain->present_count,
                                               .SyncQPCTime = chain->presented_at}));
}

static bool chain_offers(struct com_object *self, const IID *iid)
{
    return device9_of(self)->is_ex || !IsEqualGUID(iid, &IID_IDirect3DSwapChain9Ex);
}

const struct IDirect3DSwapChain9Ex_methods swap_chain9_methods = {
    .Present = chain_Present,
    .GetFrontBufferData = chain_GetFrontBufferData,
    .GetBackBuffer = chain_GetBackBuffer,
    .GetRasterStatus = chain_GetRasterStatus,
    .GetDisplayMode = chain_GetDisplayMode,
    .GetDisplayModeEx = chain_GetDisplayModeEx,
    .GetDevice = child9_GetDevice,
    .GetPresentParameters = chain_GetPresentParameters,
    .GetLastPresentCount = chain_GetLastPresentCount,
    .GetPresentStats = chain_GetPresentStats,
};

COM_CLASS(swap_chain9_class) = {
    .name = "Direct3D 9 swap chain",
    .size = sizeof(struct swap_chain9),
    .faces = {COM_FACE(IDirect3DSwapChain9Ex, &swap_chain9_methods)},
    .offers = chain_offers,
    .destroy = chain_empty,
};

D3DDISPLAYMODE swap_chain9_adapter_mode(UINT adapter)
{
    for (const struct graphics_object *each = graphics_objects(); each; each = each->next) {
        const struct com_object *object = com_from_graphics(each);
        const struct swap_chain9 *chain = (const struct swap_chain9 *)object;

        if (object->class == &swap_chain9_class && !chain->buffers.parameters.Windowed &&
            device9_of(object)->creation.AdapterOrdinal == adapter)
            return chain->buffers.mode;
    }
    return display9_desktop_mode();
}

#include "dxgi/swap_chain.h"

#include "com/private_data.h"
#include "dxgi/adapter.h"
#include "dxgi/answer.h"
#include "dxgi/device.h"
#include "dxgi/output.h"
#include "resource/access.h"
#include "resource/transfer.h"
#include "win32/window.h"

enum { FACTORY_REFERENCES = 2 }; /* as on Windows */
enum { MOST_SYNC_INTERVAL = 4, EMPTY_WINDOW_SIDE = 8 };

/* The ones that a program can reach: only the first, when Present discards. */
struct buffers {
    UINT count;
    struct com_object *at[DXGI_MAX_SWAP_CHAIN_BUFFERS];
};

struct swap_chain {
    struct com_object object;
    struct com_object *factory;
    struct swap_chain_request state;
    struct buffers buffers;
    bool were_made_windowed; /* the buffers */
    DXGI_RGBA background;
    UINT present_count;
};

static struct swap_chain *chain_from(struct com_object *self)
{
    return (struct swap_chain *)self;
}

static struct dxgi_device *chain_device(const struct swap_chain *chain)
{
    return (struct dxgi_device *)chain->object.parent;
}

static bool effect_flips(DXGI_SWAP_EFFECT effect)
{
    return effect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL || effect == DXGI_SWAP_EFFECT_FLIP_DISCARD;
}

static HRESULT desc_check(const DXGI_SWAP_CHAIN_DESC1 *desc)
{
    const bool flips = effect_flips(desc->SwapEffect);
    const UINT fewest = flips ? 2 : 1;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, flips || desc->SwapEffect <= DXGI_SWAP_EFFECT_SEQUENTIAL,
               "the swap effect %u is unknown", desc->SwapEffect);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL,
               desc->BufferCount >= fewest && desc->BufferCount <= DXGI_MAX_SWAP_CHAIN_BUFFERS,
               "BufferCount is %u, but this swap effect takes %u to %d", desc->BufferCount, fewest,
               DXGI_MAX_SWAP_CHAIN_BUFFERS);
    REQUIRE_OR(flips ? DXGI_ERROR_INVALID_CALL : E_INVALIDARG,
               dxgi_format_is_displayable(desc->Format), "format %u cannot be displayed",
               desc->Format);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL,
               !flips || format_from_dxgi(desc->Format)->type != FORMAT_SRGB,
               "a flip swap chain cannot be sRGB; make an sRGB view of its buffer instead");
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL,
               desc->SampleDesc.Count == 1 ||
                   (desc->SampleDesc.Count > 1 && desc->SwapEffect == DXGI_SWAP_EFFECT_DISCARD),
               "the sample count is %u; it must be 1, or more with DXGI_SWAP_EFFECT_DISCARD",
               desc->SampleDesc.Count);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, !desc->Stereo, "the display is not stereo");
    return S_OK;
}

static HRESULT desc_fit_window(DXGI_SWAP_CHAIN_DESC1 *desc, HWND window)
{
    UINT width, height;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, window_client_size(window, &width, &height),
               "%p is not a window", (void *)window);
    if (desc->Width == 0)
        desc->Width = width ? width : EMPTY_WINDOW_SIDE;
    if (desc->Height == 0)
        desc->Height = height ? height : EMPTY_WINDOW_SIDE;
    return S_OK;
}

/* A buffer that a view still holds outlives the chain, as a plain child of the device. */
static void buffers_drop(struct buffers *buffers, struct com_object *device)
{
    while (buffers->count > 0) {
        struct com_object *buffer = buffers->at[--buffers->count];

        com_set_parent(buffer, device);
        com_drop(buffer);
    }
}

/* Replaces the buffers with ones that fit `desc`. */
static HRESULT chain_build(struct swap_chain *chain, DXGI_SWAP_CHAIN_DESC1 desc)
{
    struct dxgi_device *device = chain_device(chain);
    struct buffers fresh = {0};

    TRY_RESULT(desc_check(&desc));
    TRY_RESULT(desc_fit_window(&desc, chain->state.window));

    const DXGI_SURFACE_DESC surface = {desc.Width, desc.Height, desc.Format, desc.SampleDesc};
    const bool discards = desc.SwapEffect == DXGI_SWAP_EFFECT_DISCARD;
    for (; fresh.count < (discards ? 1 : desc.BufferCount); fresh.count++) {
        const DXGI_USAGE usage = (desc.BufferUsage & ~(UINT)DXGI_CPU_ACCESS_FIELD) |
                                 DXGI_USAGE_BACK_BUFFER |
                                 (discards ? DXGI_USAGE_DISCARD_ON_PRESENT : 0) |
                                 (fresh.count > 0 ? DXGI_USAGE_READ_ONLY : 0);
        const HRESULT result = device->renderer->create_surface(device, &chain->object, &surface,
                                                                usage, &fresh.at[fresh.count]);

        if (FAILED(result)) {
            buffers_drop(&fresh, &device->object);
            return result;
        }
    }
    for (UINT i = 0; i < chain->buffers.count; i++)
        device->renderer->unbind(chain->buffers.at[i], false);
    buffers_drop(&chain->buffers, &device->object);
    chain->buffers = fresh;
    chain->were_made_windowed = chain->state.screen.Windowed;
    chain->state.desc = desc;
    return S_OK;
}

/*
 * The documentation also counts a view that is released but still bound. Windows does not: Dear
 * ImGui's examples resize that way, and the debug layer is content (its pull request 3057).
 */
static HRESULT buffer_check_unused(const struct dxgi_device *device, struct com_object *buffer)
{
    const struct resource *resource = buffer->graphics.resource;

    if (com_count(buffer) == 0 && !device->renderer->has_referenced_view(buffer))
        return S_OK;
    resource_explain_blocking(resource);
    const char *holder = "the program holds a view of it";
    if (com_count(buffer) > 0)
        holder = resource->registration_count > 0 ? "it is registered with CUDA"
                                                  : "the program holds a reference to it";
    return com_fail(DXGI_ERROR_INVALID_CALL, "the back buffer, %s, is in use: %s",
                    SUBJECT(&resource->subject), holder);
}

static HRESULT chain_ResizeBuffers(struct com_object *self, UINT count, UINT width, UINT height,
                                   DXGI_FORMAT format, UINT flags)
{
    struct swap_chain *chain = chain_from(self);
    DXGI_SWAP_CHAIN_DESC1 desc = chain->state.desc;

    TRY_RESULT(dxgi_device_check(chain_device(chain)));
    for (UINT i = 0; i < chain->buffers.count; i++)
        TRY_RESULT(buffer_check_unused(chain_device(chain), chain->buffers.at[i]));
    desc.BufferCount = count ? count : desc.BufferCount;
    desc.Format = format ? format : desc.Format;
    desc.Width = width;
    desc.Height = height;
    desc.Flags = flags;
    return chain_build(chain, desc);
}

static HRESULT chain_Present(struct com_object *self, UINT sync_interval, UINT flags)
{
    struct swap_chain *chain = chain_from(self);
    struct dxgi_device *device = chain_device(chain);
    struct com_object *const *buffers = chain->buffers.at;

    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, sync_interval <= MOST_SYNC_INTERVAL,
               "the sync interval is %u, but the most is %d", sync_interval, MOST_SYNC_INTERVAL);
    TRY_RESULT(dxgi_device_check(device));
    if (flags & DXGI_PRESENT_TEST)
        return S_OK;
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL,
               !effect_flips(chain->state.desc.SwapEffect) ||
                   chain->were_made_windowed == (bool)chain->state.screen.Windowed,
               "a flip swap chain needs ResizeBuffers after it enters or leaves full screen");
    device->renderer->await_turn(device);
    graphics_present(&device->object.graphics, buffers[0]->graphics.resource);
    if (!(flags & DXGI_PRESENT_DO_NOT_SEQUENCE)) {
        /* The buffers keep their places, and the contents move up. */
        for (UINT i = 1; i < chain->buffers.count; i++)
            resource_exchange(buffers[i - 1]->graphics.resource, buffers[i]->graphics.resource);
        if (effect_flips(chain->state.desc.SwapEffect))
            device->renderer->unbind(buffers[0], true);
    }
    chain->present_count++;
    window_note_present(chain->state.window);
    return dxgi_device_check(device);
}

static HRESULT chain_Present1(struct com_object *self, UINT sync_interval, UINT flags,
                              const DXGI_PRESENT_PARAMETERS *parameters)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, parameters, "the present parameters are NULL");
    return chain_Present(self, sync_interval, flags);
}

static HRESULT chain_GetBuffer(struct com_object *self, UINT index, const IID *iid, void **buffer)
{
    const struct buffers *buffers = &chain_from(self)->buffers;

    TRY_RESULT(ANSWER_OR(DXGI_ERROR_INVALID_CALL, buffer, NULL));
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, index < buffers->count,
               "there is no buffer %u; this swap chain lets a program reach %u", index,
               buffers->count);
    return com_QueryInterface(buffers->at[index], iid, buffer);
}

static HRESULT chain_GetParent(struct com_object *self, const IID *iid, void **factory)
{
    return com_QueryInterface(chain_from(self)->factory, iid, factory);
}

static HRESULT chain_GetContainingOutput(struct com_object *self, IDXGIOutput **output)
{
    struct com_object *adapter = self->parent->parent;

    TRY_RESULT(ANSWER(output, NULL));
    REQUIRE_OR(DXGI_ERROR_UNSUPPORTED, adapter->graphics.adapter != dxgi_software_adapter(),
               "a software device has no output");
    return dxgi_hand_over(dxgi_output_create(adapter), &IID_IDXGIOutput, (void **)output);
}

static HRESULT chain_SetFullscreenState(struct com_object *self, BOOL is_full, IDXGIOutput *output)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, is_full || !output, "a window takes no output");
    if (output && !com_from_pointer(output, &dxgi_output_class, "the output"))
        return DXGI_ERROR_INVALID_CALL;
    chain_from(self)->state.screen.Windowed = !is_full;
    return S_OK;
}

static HRESULT chain_GetFullscreenState(struct com_object *self, BOOL *is_full,
                                        IDXGIOutput **output)
{
    const bool is_windowed = chain_from(self)->state.screen.Windowed;

    ANSWER_IF_ASKED(is_full, !is_windowed);
    ANSWER_IF_ASKED(output, NULL);
    return output && !is_windowed ? chain_GetContainingOutput(self, output) : S_OK;
}

static HRESULT chain_GetDesc(struct com_object *self, DXGI_SWAP_CHAIN_DESC *output)
{
    const struct swap_chain_request *state = &chain_from(self)->state;
    const DXGI_SWAP_CHAIN_DESC desc = {
        .BufferDesc = {state->desc.Width, state->desc.Height, state->screen.RefreshRate,
                       state->desc.Format, state->screen.ScanlineOrdering, state->screen.Scaling},
        .SampleDesc = state->desc.SampleDesc,
        .BufferUsage = state->desc.BufferUsage,
        .BufferCount = state->desc.BufferCount,
        .OutputWindow = state->window,
        .Windowed = state->screen.Windowed,
        .SwapEffect = state->desc.SwapEffect,
        .Flags = state->desc.Flags,
    };

    return ANSWER(output, desc);
}

static HRESULT chain_GetDesc1(struct com_object *self, DXGI_SWAP_CHAIN_DESC1 *desc)
{
    return ANSWER(desc, chain_from(self)->state.desc);
}

static HRESULT chain_GetFullscreenDesc(struct com_object *self,
                                       DXGI_SWAP_CHAIN_FULLSCREEN_DESC *desc)
{
    return ANSWER(desc, chain_from(self)->state.screen);
}

static HRESULT chain_GetHwnd(struct com_object *self, HWND *window)
{
    return ANSWER_OR(DXGI_ERROR_INVALID_CALL, window, chain_from(self)->state.window);
}

static HRESULT chain_GetCoreWindow(struct com_object *self UNUSED, const IID *iid UNUSED,
                                   void **window)
{
    ANSWER_IF_ASKED(window, NULL);
    return com_fail(DXGI_ERROR_INVALID_CALL, "the swap chain belongs to an HWND");
}

static HRESULT chain_GetFrameStatistics(struct com_object *self UNUSED,
                                        DXGI_FRAME_STATISTICS *statistics UNUSED)
{
    return com_fail(DXGI_ERROR_FRAME_STATISTICS_DISJOINT, "no monitor times the frames");
}

static HRESULT chain_GetLastPresentCount(struct com_object *self, UINT *count)
{
    return ANSWER(count, chain_from(self)->present_count);
}

static BOOL chain_IsTemporaryMonoSupported(struct com_object *self UNUSED)
{
    return FALSE;
}

static HRESULT chain_GetRestrictToOutput(struct com_object *self, IDXGIOutput **output)
{
    return ANSWER(output, COM_SHARE(IDXGIOutput, chain_from(self)->state.only_output));
}

static HRESULT chain_SetBackgroundColor(struct com_object *self, const DXGI_RGBA *color)
{
    REQUIRE_OR(E_INVALIDARG, color, "the colour is NULL");
    chain_from(self)->background = *color;
    return S_OK;
}

static HRESULT chain_GetBackgroundColor(struct com_object *self, DXGI_RGBA *color)
{
    return ANSWER(color, chain_from(self)->background);
}

static void chain_destroy(struct com_object *self)
{
    struct swap_chain *chain = chain_from(self);

    buffers_drop(&chain->buffers, self->parent);
    if (chain->state.only_output)
        com_Release(chain->state.only_output);
    for (int i = 0; i < FACTORY_REFERENCES && !chain->factory->graphics.is_dead; i++)
        com_Release(chain->factory);
}

static const struct IDXGISwapChain1_methods chain_methods = {
    COM_PRIVATE_DATA_SLOTS,
    .GetParent = chain_GetParent,
    .GetDevice = dxgi_GetParent,
    .Present = chain_Present,
    .GetBuffer = chain_GetBuffer,
    .SetFullscreenState = chain_SetFullscreenState,
    .GetFullscreenState = chain_GetFullscreenState,
    .GetDesc = chain_GetDesc,
    .ResizeBuffers = chain_ResizeBuffers,
    .GetContainingOutput = chain_GetContainingOutput,
    .GetFrameStatistics = chain_GetFrameStatistics,
    .GetLastPresentCount = chain_GetLastPresentCount,
    .GetDesc1 = chain_GetDesc1,
    .GetFullscreenDesc = chain_GetFullscreenDesc,
    .GetHwnd = chain_GetHwnd,
    .GetCoreWindow = chain_GetCoreWindow,
    .Present1 = chain_Present1,
    .IsTemporaryMonoSupported = chain_IsTemporaryMonoSupported,
    .GetRestrictToOutput = chain_GetRestrictToOutput,
    .SetBackgroundColor = chain_SetBackgroundColor,
    .GetBackgroundColor = chain_GetBackgroundColor,
};

COM_STATIC_CLASS(swap_chain_class) = {
    .name = "DXGI swap chain",
    .size = sizeof(struct swap_chain),
    .faces = {COM_FACE(IDXGISwapChain1, &chain_methods)},
    .destroy = chain_destroy,
};

HRESULT swap_chain_create_1(struct com_object *factory, struct com_object *device,
                            const struct swap_chain_request *request, void **pointer)
{
    TRY_RESULT(ANSWER_OR(DXGI_ERROR_INVALID_CALL, pointer, NULL));
    struct swap_chain *chain = com_create(&swap_chain_class, device);

    if (!chain)
        return E_OUTOFMEMORY;
    chain->state = *request;
    chain->factory = factory;
    chain->background.a = 1;
    for (int i = 0; i < FACTORY_REFERENCES; i++)
        com_AddRef(factory);
    if (request->only_output)
        com_AddRef(request->only_output);

    const HRESULT result = chain_build(chain, request->desc);
    if (SUCCEEDED(result))
        *pointer = COM_SHARE(IDXGISwapChain1, &chain->object);
    com_Release(&chain->object);
    return result;
}

HRESULT swap_chain_create(struct com_object *factory, struct com_object *device,
                          const DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **pointer)
{
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, desc, "the description of the swap chain is NULL");
    const DXGI_MODE_DESC *mode = &desc->BufferDesc;
    const struct swap_chain_request request = {
        .desc = {.Width = mode->Width,
                 .Height = mode->Height,
                 .Format = mode->Format,
                 .SampleDesc = desc->SampleDesc,
                 .BufferUsage = desc->BufferUsage,
                 .BufferCount = desc->BufferCount,
                 .SwapEffect = desc->SwapEffect,
                 .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
                 .Flags = desc->Flags},
        .screen = {mode->RefreshRate, mode->ScanlineOrdering, mode->Scaling, desc->Windowed},
        .window = desc->OutputWindow,
    };

    return swap_chain_create_1(factory, device, &request, (void **)pointer);
}

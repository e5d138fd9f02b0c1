/* Scenes and draws. A draw reads what is bound and marks its targets, but makes no pixels. */
#include "d3d9/changes.h"
#include "d3d9/declaration.h"
#include "d3d9/device_methods.h"
#include "d3d9/formats.h"
#include "report/finding.h"
#include "resource/access.h"

#include <inttypes.h>

enum { FREQUENCY_MASK = (1 << 30) - 1 };

HRESULT device9_BeginScene(struct com_object *self)
{
    struct device9 *device = device9_use(self);

    if (device->is_in_scene)
        return INVALID_CALL("the last scene has not been ended");
    device->is_in_scene = true;
    return D3D_OK;
}

HRESULT device9_EndScene(struct com_object *self)
{
    struct device9 *device = device9_use(self);

    if (!device->is_in_scene)
        return INVALID_CALL("no scene has been begun");
    device->is_in_scene = false;
    return D3D_OK;
}

HRESULT device9_ValidateDevice(struct com_object *self, DWORD *passes)
{
    const struct device9 *device = device9_use(self);

    TRY_RESULT(device9_check_health(device));
    for (size_t i = 0; i < PIXEL_SAMPLER_COUNT; i++) {
        const DWORD *sampler = device->state.values.samplers[i];

        if (sampler[D3DSAMP_MINFILTER] == D3DTEXF_NONE ||
            sampler[D3DSAMP_MAGFILTER] == D3DTEXF_NONE)
            return com_fail(D3DERR_UNSUPPORTEDTEXTUREFILTER,
                            "sampler %zu has D3DTEXF_NONE as its min or mag filter", i);
    }
    return GIVE(passes, 1);
}

/* Checks what every draw needs, and counts the vertices or indices that it consumes. */
static HRESULT draw_check(const struct device9 *device, D3DPRIMITIVETYPE type, UINT primitives,
                          uint64_t *count)
{
    static const struct {
        uint64_t each, extra;
    } shapes[] = {
        [D3DPT_POINTLIST] = {1, 0},    [D3DPT_LINELIST] = {2, 0},      [D3DPT_LINESTRIP] = {1, 1},
        [D3DPT_TRIANGLELIST] = {3, 0}, [D3DPT_TRIANGLESTRIP] = {1, 2}, [D3DPT_TRIANGLEFAN] = {1, 2},
    };

    *count = 0;
    if (type < D3DPT_POINTLIST || type > D3DPT_TRIANGLEFAN)
        return INVALID_CALL("%u is not a primitive type", type);
    if (!device->state.objects[SLOT_DECLARATION])
        return INVALID_CALL("neither SetFVF nor SetVertexDeclaration has described the vertices");
    if (primitives > 0)
        *count = primitives * shapes[type].each + shapes[type].extra;
    return D3D_OK;
}

static void buffer_read(struct resource *buffer, uint64_t offset, uint64_t size)
{
    if (!range_fits(offset, size, buffer->desc.width))
        finding_report(FINDING_UNDEFINED_DRAW, &buffer->subject,
                       "%s reads %" PRIu64 " bytes at offset %" PRIu64 ", past the end of %s",
                       site_current_call(), size, offset, SUBJECT(&buffer->subject));
    resource_draw_from_bytes(buffer, offset, size);
}

/* `instances` is 0 for a draw that ignores the streams' frequencies. */
static void streams_read(const struct state9 *state, uint64_t first, uint64_t count,
                         uint64_t instances)
{
    const struct declaration9 *layout = (struct declaration9 *)state->objects[SLOT_DECLARATION];

    for (size_t i = 0; i < STREAM_COUNT; i++) {
        const struct com_object *buffer = state->objects[SLOT_FIRST_STREAM + i];
        const struct stream9 stream = state->values.streams[i];
        const struct span9 span = layout->spans[i];
        const UINT frequency = state->values.frequencies[i];
        uint64_t skipped = first, used = count;

        if (frequency & D3DSTREAMSOURCE_INSTANCEDATA) {
            skipped = 0;
            used = divide_up(max_u64(instances, 1), max_u64(frequency & FREQUENCY_MASK, 1));
        }
        if (buffer && span.end > 0 && used > 0)
            buffer_read(buffer->graphics.resource,
                        stream.offset + skipped * stream.stride + span.begin,
                        (used - 1) * stream.stride + span.end - span.begin);
    }
}

static void target_mark(struct com_object *target)
{
    if (!target)
        return;
    resource_draw_to(target->graphics.resource, target->graphics.subresource);
    texture9_note_write((struct resource9 *)target, target->graphics.subresource, NULL);
}

static HRESULT texture_read(struct texture9 *texture)
{
    struct resource *storage = resource9_storage(&texture->resource);
    const D3DPOOL pool = texture->resource.recipe.pool;

    if (pool == D3DPOOL_SYSTEMMEM || pool == D3DPOOL_SCRATCH)
        finding_report(FINDING_UNDEFINED_DRAW, &storage->subject,
                       "%s samples %s, which is in %s and out of the GPU's reach",
                       site_current_call(), SUBJECT(&storage->subject), pool9_name(pool));
    if (texture->has_stale_mips)
        TRY_RESULT(result9_from_status(texture9_generate_mips(texture)));
    resource_draw_from(storage, 0, storage->subresource_count);
    return D3D_OK;
}

static HRESULT pixels_draw(struct device9 *device)
{
    const DWORD *render = device->state.values.render;

    for (size_t i = 0; i < SAMPLER_COUNT; i++) {
        struct texture9 *texture = (void *)device->state.objects[SLOT_FIRST_TEXTURE + i];

        if (texture)
            TRY_RESULT(texture_read(texture));
    }
    for (size_t i = 0; i < RENDER_TARGET_COUNT; i++)
        target_mark(device->targets[i]);
    if ((render[D3DRS_ZENABLE] && render[D3DRS_ZWRITEENABLE]) || render[D3DRS_STENCILENABLE])
        target_mark(device->depth);
    return D3D_OK;
}

HRESULT device9_DrawPrimitive(struct com_object *self, D3DPRIMITIVETYPE type, UINT first,
                              UINT primitives)
{
    struct device9 *device = device9_use(self);
    uint64_t count;

    TRY_RESULT(draw_check(device, type, primitives, &count));
    if (count == 0)
        return D3D_OK;
    streams_read(&device->state, first, count, 0);
    return pixels_draw(device);
}

HRESULT device9_DrawIndexedPrimitive(struct com_object *self, D3DPRIMITIVETYPE type, INT base,
                                     UINT least_vertex, UINT vertices, UINT first_index,
                                     UINT primitives)
{
    struct device9 *device = device9_use(self);
    const struct resource9 *indices = (struct resource9 *)device->state.objects[SLOT_INDICES];
    const int64_t first_vertex = (int64_t)base + least_vertex;
    uint64_t count;

    TRY_RESULT(draw_check(device, type, primitives, &count));
    if (!indices)
        return INVALID_CALL("no index buffer is bound");
    if (count == 0)
        return D3D_OK;

    const uint64_t index_size = indices->recipe.format == D3DFMT_INDEX16 ? 2 : 4;
    buffer_read(resource9_storage(indices), first_index * index_size, count * index_size);
    streams_read(&device->state, first_vertex < 0 ? 0 : (uint64_t)first_vertex, vertices,
                 device->state.values.frequencies[0] & FREQUENCY_MASK);
    return pixels_draw(device);
}

/* As documented, it leaves stream 0 unbound. */
HRESULT device9_DrawPrimitiveUP(struct com_object *self, D3DPRIMITIVETYPE type, UINT primitives,
                                const void *vertices, UINT stride)
{
    struct device9 *device = device9_use(self);
    uint64_t count;

    TRY_RESULT(draw_check(device, type, primitives, &count));
    if (count == 0)
        return D3D_OK;
    TRY_RESULT(result9_given(vertices, "the array of vertices"));
    if (stride == 0)
        return INVALID_CALL("the stride is 0");
    TRY_RESULT(pixels_draw(device));
    com_assign(&device->state.objects[SLOT_FIRST_STREAM], NULL);
    device->state.values.streams[0] = (struct stream9){0};
    return D3D_OK;
}

/* It leaves the index buffer unbound too. */
HRESULT device9_DrawIndexedPrimitiveUP(struct com_object *self, D3DPRIMITIVETYPE type,
                                       UNUSED UINT least_vertex, UNUSED UINT vertex_count,
                                       UINT primitives, const void *indices, D3DFORMAT format,
                                       const void *vertices, UINT stride)
{
    TRY_RESULT(result9_given(indices, "the array of indices"));
    TRY_RESULT(format9_check_indices(format));
    TRY_RESULT(device9_DrawPrimitiveUP(self, type, primitives, vertices, stride));
    if (primitives > 0)
        com_assign(&device9_use(self)->state.objects[SLOT_INDICES], NULL);
    return D3D_OK;
}

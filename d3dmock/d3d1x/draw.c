#include "d3d1x/draw.h"

#include "d3d1x/binding_rules.h"
#include "d3d1x/resource_faces.h"
#include "d3d1x/shader.h"
#include "d3d1x/work.h"
#include "resource/access.h"

enum { CONSTANT_BYTES = 16 };

/* In the order of an indirect draw's arguments. */
struct draw {
    UINT count, instances, first;
    INT base;
    UINT first_instance;
    bool is_indexed;
};

/* Vertices or instances from `first` up to `end`. */
struct span {
    int64_t first, end;
};

/* The banks that a draw or a dispatch uses. */
struct bank_list {
    size_t count;
    enum bank at[BANK_COUNT];
};

static void list_add_stage(struct bank_list *list, enum stage stage)
{
    list->at[list->count++] = BANK_CONSTANTS + stage;
    list->at[list->count++] = BANK_VIEWS + stage;
}

static bool stage_has_shader(const struct pipeline *pipeline, enum stage stage)
{
    return pipeline_binding(pipeline, BANK_SHADER + stage, 0).object;
}

/* A test may bind no shaders at all. It then gets the two usual stages. */
static bool stage_is_taken_to_run(const struct pipeline *pipeline, enum stage stage)
{
    return stage_has_shader(pipeline, stage) ||
           (!stage_has_shader(pipeline, STAGE_VS) && (stage == STAGE_VS || stage == STAGE_PS));
}

static enum status binding_check_free(const struct binding *binding)
{
    if (!binding->object)
        return STATUS_OK;
    return binding->object->class == &buffer_class
               ? work_check_free(binding_resource(binding), 0, 1)
               : work_check_view_free((const struct view *)binding->object);
}

static void view_read(const struct view *view)
{
    struct resource *contents = contents_of(view->resource);

    if (contents->desc.kind == RESOURCE_BUFFER) {
        const uint64_t size = view_element_size(&view->range, view->resource);

        resource_draw_from_bytes(contents, view->range.first * size, view->range.count * size);
        return;
    }
    if (view->range.levels == contents->desc.levels) {
        resource_draw_from(contents, view_subresource(view, 0),
                           view->range.levels * view_layer_count(view));
        return;
    }
    for (UINT i = 0; i < view_layer_count(view); i++)
        resource_draw_from(contents, view_subresource(view, i), view->range.levels);
}

static void view_write(const struct view *view)
{
    if (view->kind == VIEW_DEPTH && view->range.flags & D3D11_DSV_READ_ONLY_DEPTH) {
        view_read(view);
        return;
    }
    for (UINT i = 0; i < view_layer_count(view); i++)
        resource_draw_to(contents_of(view->resource), view_subresource(view, i));
}

static void binding_use(enum bank bank, const struct binding *binding)
{
    struct resource *buffer = binding->object->graphics.resource;

    if (bank == BANK_STREAM_OUTPUT)
        resource_draw_to(buffer, 0);
    else if (bank < BANK_OUTPUT_COUNT)
        view_write((const struct view *)binding->object);
    else if (bank >= BANK_VIEWS)
        view_read((const struct view *)binding->object);
    else
        resource_draw_from_bytes(buffer, (uint64_t)binding->offset * CONSTANT_BYTES,
                                 (uint64_t)binding->extent * CONSTANT_BYTES);
}

static enum status banks_use(const struct pipeline *pipeline, const struct bank_list *list)
{
    for (const enum bank *bank = list->at; bank < list->at + list->count; bank++) {
        for (UINT i = 0; i < pipeline->banks[*bank].used; i++)
            TRY(binding_check_free(&pipeline->banks[*bank].at[i]));
    }
    for (const enum bank *bank = list->at; bank < list->at + list->count; bank++) {
        for (UINT i = 0; i < pipeline->banks[*bank].used; i++) {
            if (pipeline->banks[*bank].at[i].object)
                binding_use(*bank, &pipeline->banks[*bank].at[i]);
        }
    }
    return STATUS_OK;
}

/* Which vertices are read matters only where a WriteDiscard map may have left some unwritten. */
static bool vertices_may_be_unwritten(const struct pipeline *pipeline)
{
    for (UINT i = 0; i < pipeline->banks[BANK_VERTICES].used; i++) {
        const struct com_object *buffer = pipeline->banks[BANK_VERTICES].at[i].object;

        if (buffer && (buffer->graphics.resource->settle ||
                       buffer->graphics.resource->subresources[0].discarded_by))
            return true;
    }
    return false;
}

/* The largest value cuts a strip, and names no vertex. */
static struct span indices_span(const uint8_t *bytes, size_t count, size_t size)
{
    const uint32_t cut = size == sizeof(uint16_t) ? UINT16_MAX : UINT32_MAX;
    struct span span = {UINT32_MAX, 0};

    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;

        memcpy(&index, bytes + i * size, size);
        if (index != cut) {
            span.first = index < span.first ? index : span.first;
            span.end = index < span.end ? span.end : index + 1;
        }
    }
    return span;
}

static enum status indices_read(const struct pipeline *pipeline, const struct draw *draw,
                                struct span *vertices)
{
    const struct binding binding = pipeline_binding(pipeline, BANK_INDICES, 0);
    const size_t size =
        binding.extent == DXGI_FORMAT_R16_UINT ? sizeof(uint16_t) : sizeof(uint32_t);
    const uint64_t offset = binding.offset + (uint64_t)draw->first * size;
    uint8_t *bytes;

    *vertices = (struct span){0};
    TRY(binding_check_free(&binding));
    if (!binding.object)
        return STATUS_OK;
    struct resource *buffer = binding.object->graphics.resource;
    resource_draw_from_bytes(buffer, offset, draw->count * size);
    if (offset >= buffer->desc.width || !vertices_may_be_unwritten(pipeline))
        return STATUS_OK;
    TRY(resource_bytes(buffer, 0, &bytes));
    *vertices = indices_span(bytes + offset,
                             min_u64(draw->count, (buffer->desc.width - offset) / size), size);
    vertices->first += draw->base;
    vertices->end += draw->base;
    return STATUS_OK;
}

static void vertex_buffer_read(const struct binding *binding, const struct slot_use *use,
                               struct span span)
{
    const int64_t first = span.first > 0 ? span.first : 0;
    const uint64_t stride =
        min_u64(binding->extent, D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES);
    const uint64_t size =
        span.end > first ? (uint64_t)(span.end - first - 1) * stride + use->end - use->begin : 0;

    resource_draw_from_bytes(binding->object->graphics.resource,
                             binding->offset + (uint64_t)first * stride + use->begin, size);
}

/* With no input layout, every bound buffer is taken to be read in whole vertices. */
static enum status vertices_read(const struct pipeline *pipeline, const struct draw *draw)
{
    const struct input_layout *layout =
        (struct input_layout *)pipeline_binding(pipeline, BANK_LAYOUT, 0).object;
    struct span vertices = {draw->first, (int64_t)draw->first + draw->count};

    if (draw->is_indexed)
        TRY(indices_read(pipeline, draw, &vertices));
    for (UINT i = 0; i < pipeline->banks[BANK_VERTICES].used; i++) {
        const struct binding *binding = &pipeline->banks[BANK_VERTICES].at[i];
        const struct slot_use use =
            layout ? layout->slots[i] : (struct slot_use){.end = binding->extent};
        const int64_t steps =
            use.step_rate ? (int64_t)divide_up(draw->instances, use.step_rate) : 1;
        const struct span instances = {draw->first_instance, draw->first_instance + steps};

        if (!binding->object || (layout && use.end == 0))
            continue;
        TRY(binding_check_free(binding));
        vertex_buffer_read(binding, &use, use.is_per_instance ? instances : vertices);
    }
    return STATUS_OK;
}

static enum status draw_run(struct device *device, const struct draw *draw)
{
    const struct pipeline *pipeline = &device->pipeline;
    struct bank_list list = {0};

    if (draw->count == 0 || draw->instances == 0)
        return STATUS_OK;
    for (enum stage stage = STAGE_VS; stage <= STAGE_PS; stage++) {
        if (stage_is_taken_to_run(pipeline, stage))
            list_add_stage(&list, stage);
    }
    for (enum bank bank = 0; bank < BANK_OUTPUT_COUNT; bank++) {
        if (bank != BANK_COMPUTE_UNORDERED)
            list.at[list.count++] = bank;
    }
    TRY(vertices_read(pipeline, draw));
    TRY(banks_use(pipeline, &list));
    device->tally.draws++;
    device->tally.vertices += (uint64_t)draw->count * draw->instances;
    return STATUS_OK;
}

static void draw_direct(struct com_object *self, struct draw draw)
{
    if (conclude(work_begin(self)))
        conclude(draw_run(device_of(self), &draw));
}

void context_Draw(struct com_object *self, UINT count, UINT first)
{
    context_DrawInstanced(self, count, 1, first, 0);
}

void context_DrawInstanced(struct com_object *self, UINT count, UINT instances, UINT first,
                           UINT first_instance)
{
    draw_direct(self, (struct draw){count, instances, first, 0, first_instance, false});
}

void context_DrawIndexed(struct com_object *self, UINT count, UINT first, INT base)
{
    context_DrawIndexedInstanced(self, count, 1, first, base, 0);
}

void context_DrawIndexedInstanced(struct com_object *self, UINT count, UINT instances, UINT first,
                                  INT base, UINT first_instance)
{
    draw_direct(self, (struct draw){count, instances, first, base, first_instance, true});
}

/* How much an earlier draw streamed out is unknown, so one vertex stands for it. */
void context_DrawAuto(struct com_object *self)
{
    context_Draw(self, 1, 0);
}

static enum status arguments_read(struct com_object *self, const void *pointer, UINT offset,
                                  UINT *words, size_t count)
{
    const struct byte_box box = {
        .x = offset, .width = count * sizeof *words, .height = 1, .depth = 1};
    struct resource1x *buffer;
    struct rows rows;

    TRY(work_begin(self));
    TRY(resource1x_find(device_of(self), pointer, "the buffer of arguments", &buffer));
    REQUIRE(buffer->traits.misc & D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS,
            "%s lacks MISC_DRAWINDIRECT_ARGS", NAMED(buffer));
    REQUIRE(offset % sizeof *words == 0 && range_fits(offset, box.width, buffer->traits.width),
            "%zu bytes of arguments at offset %u are misaligned, or leave %s", box.width, offset,
            NAMED(buffer));
    TRY(work_check_free(buffer, 0, 1));
    TRY(resource_open(contents_of(buffer), 0, &box, ACCESS_READ, &rows));
    resource_check_rendered(contents_of(buffer), 0, site_current());
    memcpy(words, rows.first, box.width);
    return STATUS_OK;
}

static enum status draw_indirect(struct com_object *self, const void *buffer, UINT offset,
                                 bool is_indexed)
{
    UINT words[5];

    TRY(arguments_read(self, buffer, offset, words, is_indexed ? 5 : 4));
    const struct draw draw = {
        words[0],  words[1], words[2], is_indexed ? (INT)words[3] : 0, words[is_indexed ? 4 : 3],
        is_indexed};
    return draw_run(device_of(self), &draw);
}

void context_DrawInstancedIndirect(struct com_object *self, ID3D11Buffer *arguments, UINT offset)
{
    conclude(draw_indirect(self, arguments, offset, false));
}

void context_DrawIndexedInstancedIndirect(struct com_object *self, ID3D11Buffer *arguments,
                                          UINT offset)
{
    conclude(draw_indirect(self, arguments, offset, true));
}

static enum status dispatch_run(const struct pipeline *pipeline, const UINT groups[3])
{
    struct bank_list list = {0};

    REQUIRE(stage_has_shader(pipeline, STAGE_CS), "no compute shader is bound");
    for (size_t i = 0; i < 3; i++) {
        REQUIRE(groups[i] <= D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION,
                "%u thread groups are more than 65535", groups[i]);
        if (groups[i] == 0)
            return STATUS_OK;
    }
    list_add_stage(&list, STAGE_CS);
    list.at[list.count++] = BANK_COMPUTE_UNORDERED;
    return banks_use(pipeline, &list);
}

void context_Dispatch(struct com_object *self, UINT x, UINT y, UINT z)
{
    if (conclude(work_begin(self)))
        conclude(dispatch_run(&device_of(self)->pipeline, (UINT[]){x, y, z}));
}

void context_DispatchIndirect(struct com_object *self, ID3D11Buffer *arguments, UINT offset)
{
    UINT groups[3];

    if (conclude(arguments_read(self, arguments, offset, groups, ARRAY_SIZE(groups))))
        conclude(dispatch_run(&device_of(self)->pipeline, groups));
}

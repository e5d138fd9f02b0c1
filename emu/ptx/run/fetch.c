/* Hands texture instructions to the texture unit. */
#include "ptx/code/lane_integer.h"
#include "ptx/run/binding.h"
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"
#include "ptx/run/watch.h"

#include "texture/texture.h"

enum { MAX_OPERANDS = 14 };

/* Consecutive active lanes that use the same texture. */
struct fetch {
    const struct texture *texture;
    struct texture_request request;
    u32 first;
    struct watch *watch;
    u32 spare_count;
    u32 spares[MAX_OPERANDS][TEXTURE_MAX_LANES]; /* for operands that are the same in all lanes */
};

struct fetch_views {
    struct view inputs[INPUT_LEVEL + 1], gradients[2][3], offsets[3];
};

static const u32 *operand_lanes(struct fetch *fetch, struct view view)
{
    const u32 *values = (const u32 *)view.rows;

    if (view.varying)
        return values + WARP_SIZE + fetch->first;

    u32 *spare = fetch->spares[fetch->spare_count++];

    for (u32 done = 0; done < fetch->request.count; done += WARP_SIZE)
        memcpy(spare + done, values, ROW_BYTES);
    return spare;
}

static void view_operands(const struct batch *batch, const struct op *op, struct fetch_views *views)
{
    const u32 arguments = batch->kernel->argument_row;

    for (u32 i = 0; i < ARRAY_SIZE(views->inputs); i++)
        views->inputs[i] = view_of(batch, op->in[i]);
    for (u32 axis = 0; axis < op->texture.dimensions; axis++) {
        for (u32 i = 0; op->texture.has_gradients && i < 2; i++)
            views->gradients[i][axis] =
                view_of(batch, arguments + (GRADIENT_ARGUMENTS + 3 * i + axis) * REGISTER_ROWS);
        if (op->texture.has_offsets)
            views->offsets[axis] =
                view_of(batch, arguments + (OFFSET_ARGUMENTS + axis) * REGISTER_ROWS);
    }
}

static void gather_operands(struct fetch *fetch, const struct texture_form *form,
                            const struct fetch_views *views)
{
    struct texture_request *request = &fetch->request;

    fetch->spare_count = 0;
    for (u32 axis = 0; axis < form->dimensions; axis++) {
        request->coordinates[axis] = operand_lanes(fetch, views->inputs[INPUT_COORDINATES + axis]);
        for (u32 i = 0; form->has_gradients && i < 2; i++)
            request->gradients[i][axis] = operand_lanes(fetch, views->gradients[i][axis]);
        if (form->has_offsets)
            request->offsets[axis] = operand_lanes(fetch, views->offsets[axis]);
    }
    if (form->has_layer)
        request->layer = operand_lanes(fetch, views->inputs[INPUT_LAYER]);
    if (form->has_level)
        request->level = operand_lanes(fetch, views->inputs[INPUT_LEVEL]);
}

static void note_texels(void *context, uint64_t offset, uint32_t size)
{
    const struct fetch *fetch = context;

    watch_add(fetch->watch, fetch->texture->image.watch.cookie, offset, size);
}

struct search {
    u64 offset;
    bool is_found;
};

static void compare_texels(void *context, uint64_t offset, uint32_t size)
{
    struct search *search = context;

    search->is_found |= search->offset - offset < size;
}

static bool fetch_covers(const struct watch *watch, u32 lane, u64 offset)
{
    const struct fetch *fetch = watch->context;
    struct search search = {offset, false};

    if (lane - fetch->first < fetch->request.count)
        texture_footprint(fetch->texture, &fetch->request, lane - fetch->first, 1, compare_texels,
                          &search);
    return search.is_found;
}

static void observe_fetch(struct batch *batch, const struct op *op, struct fetch *fetch)
{
    struct watch watch;

    watch_begin(&watch, batch, op, PTX_READ, fetch_covers);
    watch.context = fetch;
    fetch->watch = &watch;
    texture_footprint(fetch->texture, &fetch->request, 0, fetch->request.count, note_texels, fetch);
    watch_report(&watch);
    fetch->watch = NULL;
}

static u32 end_of_run(const struct batch *batch, struct view handles, u32 first)
{
    struct lanes idle;
    u32 end = first + 1;

    for (u32 warp = 0; warp < WARPS; warp++)
        idle.warps[warp] = ~batch->active.warps[warp];

    const u32 limit = lane_min_u32(lanes_from(&idle, first), first + TEXTURE_MAX_LANES);

    if (!handles.varying)
        return limit;
    while (end < limit && view_lane(handles, true, end) == view_lane(handles, true, first))
        end++;
    return end;
}

/* Returns whether the launch goes on. */
static bool report_wrong_shape(struct batch *batch, const struct op *op, u32 lane,
                               struct view handles)
{
    struct ptx_fault fault = {.kind = PTX_FAULT_WRONG_SHAPE,
                              .access = PTX_READ,
                              .address = view_lane(handles, true, lane)};

    return batch_report_fault(batch, op, lane, &fault);
}

const struct op *run_texture(struct batch *batch, const struct op *op)
{
    const struct texture_form *form = &op->texture;
    struct fetch_views views;
    struct fetch fetch;
    u32 *results[MAX_OUTPUTS];

    view_operands(batch, op, &views);
    for (u32 i = 0; i < MAX_OUTPUTS; i++)
        results[i] = register_vary(batch, op->out[i], false);
    fetch.request = (struct texture_request){.geometry = form->geometry,
                                             .integer_coordinates = form->integer_coordinates,
                                             .is_gather = form->is_gather,
                                             .half_results = form->half_results,
                                             .gather_channel = form->gather_channel};
    for (fetch.first = first_active_lane(batch); fetch.first < LANES;
         fetch.first = lanes_from(&batch->active, fetch.first + fetch.request.count)) {
        fetch.texture = texture_of_lane(batch, op, fetch.first, false);
        fetch.request.count =
            end_of_run(batch, views.inputs[INPUT_HANDLE], fetch.first) - fetch.first;
        gather_operands(&fetch, form, &views);
        for (u32 i = 0; i < MAX_OUTPUTS; i++)
            fetch.request.results[i] =
                form->unused_results >> i & 1 ? NULL : results[i] + fetch.first;
        if (fetch.texture && !texture_request_suits(&fetch.request, &fetch.texture->image) &&
            !report_wrong_shape(batch, op, fetch.first, views.inputs[INPUT_HANDLE]))
            return NULL;
        if (fetch.texture && fetch.texture->image.watch.reads)
            observe_fetch(batch, op, &fetch);
        texture_fetch(fetch.texture, &fetch.request);
    }
    return op + 1;
}

/* The inputs are a handle and a level. */
const struct op *run_texture_query(struct batch *batch, const struct op *op)
{
    const struct view levels = view_of(batch, op->in[1]);
    u32 *results = register_vary(batch, op->out[0], false);

    FOR_EACH_LANE (lane, &batch->active) {
        results[lane] = texture_query(texture_of_lane(batch, op, lane, op->texture.is_surface),
                                      op->texture.is_surface, op->texture.property,
                                      (u32)view_lane(levels, false, lane));
    }
    return op + 1;
}

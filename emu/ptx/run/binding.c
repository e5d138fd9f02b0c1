#include "ptx/run/binding.h"

#include "ptx/code/lane_integer.h"
#include "ptx/run/failure.h"

const struct texture *texture_of_lane(struct batch *batch, const struct op *op, u32 lane,
                                      bool is_surface)
{
    struct worker *worker = batch->worker;
    const struct ptx_machine *machine = worker->run->machine;
    const u64 handle = input_lane(batch, op, INPUT_HANDLE, lane);
    struct ptx_place place;

    for (u32 i = 0; i < min_u64(worker->texture_count, CACHED_TEXTURES); i++) {
        if (worker->textures[i].handle == handle && worker->textures[i].is_surface == is_surface)
            return worker->textures[i].texture;
    }

    const u32 index = worker->texture_count++ % CACHED_TEXTURES;

    batch_place(batch, op, lane, &place);
    worker->textures[index].handle = handle;
    worker->textures[index].is_surface = is_surface;
    worker->textures[index].texture =
        machine->find_texture(machine->context, handle, is_surface, &place);
    return worker->textures[index].texture;
}

static bool bound_coordinate(u32 *coordinate, u32 size, enum boundary boundary)
{
    if (boundary == BOUNDARY_CLAMP)
        *coordinate = (s32)*coordinate < 0 ? 0 : lane_min_u32(*coordinate, size - 1);
    return *coordinate < size;
}

void surface_find_row(struct batch *batch, const struct op *op, u32 lane, struct window *window)
{
    const struct texture *surface = texture_of_lane(batch, op, lane, true);

    if (!surface)
        return;

    const struct memory_form *form = &op->memory;
    const struct texture_image *image = &surface->image;
    const struct texture_level *level = &image->levels[0];
    u32 row = (u32)input_lane(batch, op, INPUT_ROW, lane);
    u32 slice = (u32)input_lane(batch, op, INPUT_SLICE, lane);

    /* A layer is unsigned, so it clamps to the last. Measured on an H100. */
    if (form->is_layered)
        slice = lane_min_u32(slice, INT32_MAX);
    if (!bound_coordinate(&row, level->height, form->boundary) ||
        !bound_coordinate(&slice, form->is_layered ? image->layer_count : level->depth,
                          form->boundary))
        return;
    window->watch_offset =
        row * level->pitch + slice * (form->is_layered ? level->layer_pitch : level->slice_pitch);
    window->region = (struct ptx_region){.size = (u64)level->width * texel_bytes(image),
                                         .bytes = level->bytes + window->watch_offset,
                                         .watch = image->watch};
}

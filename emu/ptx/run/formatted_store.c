/* Stores that convert to a surface's format. */
#include "ptx/code/lane_integer.h"
#include "ptx/code/scalar.h"
#include "ptx/run/access.h"
#include "ptx/run/binding.h"
#include "ptx/run/handlers.h"

/* Integers saturate to the channel's range, and halves round toward zero. */
static u32 channel_from_register(const struct texture_image *image, u32 bits)
{
    const u32 largest = (u32)low_bits(image->channel_bytes * 8U);

    if (image->kind == TEXTURE_CHANNEL_FLOAT && image->channel_bytes == 2)
        return (u32)scalar_small_from_f64(&(u64){bits_from_f64(f32_from_bits(bits))},
                                          FORMAT_F16 | MODE_KEEP_NAN |
                                              ROUND_ZERO << MODE_ROUNDING_SHIFT);
    if (image->kind == TEXTURE_CHANNEL_FLOAT)
        return bits;
    if (image->kind == TEXTURE_CHANNEL_UNSIGNED)
        return lane_min_u32(bits, largest);
    return (u32)lane_max_s32(lane_min_s32((s32)bits, (s32)(largest / 2)), (s32) ~(largest / 2));
}

static bool store_formatted(struct batch *batch, const struct op *op, u32 lane)
{
    const struct texture *surface = texture_of_lane(batch, op, lane, true);
    struct target targets[LANES];
    struct op store = *op;

    if (!surface)
        return true;

    const struct texture_image *image = &surface->image;

    store.memory.element_bytes = image->channel_bytes;
    store.memory.element_count = image->channel_count;
    store.memory.scale = texel_bytes(image);
    batch->active = (struct lanes){0};
    batch->active.warps[lane / WARP_SIZE] = 1U << lane % WARP_SIZE;
    batch->active_warps = 1U << lane / WARP_SIZE;
    if (!access_locate_lanes(batch, &store, targets))
        return false;
    for (u32 i = 0; targets[lane].bytes && i < image->channel_count; i++) {
        const u32 channel =
            channel_from_register(image, (u32)input_lane(batch, op, INPUT_DATA + i, lane));

        memcpy(targets[lane].bytes + (size_t)i * image->channel_bytes, &channel,
               image->channel_bytes);
    }
    return true;
}

/* sust.p: x counts texels, whose size may differ between lanes, so each runs alone. */
const struct op *run_formatted_store(struct batch *batch, const struct op *op)
{
    const struct lanes active = batch->active;
    const u32 active_warps = batch->active_warps;

    FOR_EACH_LANE (lane, &active) {
        if (!store_formatted(batch, op, lane))
            return NULL;
    }
    batch->active = active;
    batch->active_warps = active_warps;
    return op + 1;
}

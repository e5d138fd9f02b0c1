/* Checks the bounds and alignment of a whole batch's accesses at once. */
#pragma once

#include "ptx/code/lane_integer.h"
#include "ptx/run/access.h"
#include "ptx/run/watch.h"
#include "ptx/vector/vector.h"

/* Offsets are 32 bits, so a larger region is seen this much at a time. */
enum { LARGEST_WINDOW = 1 << 30 };

/* Lane n goes to the byte (indices[n] - least) * scale + bias of a window. */
struct indexing {
    struct view indices;
    u32 scale;
    u32 least, spread, bias; /* an index within `spread` of `least` is in bounds */
};

ALWAYS_INLINE bool address_is_shared_by_all(const struct batch *batch, const struct op *op)
{
    return !(batch->varying[op->in[INPUT_BASE]] | batch->varying[op->in[INPUT_INDEX]]);
}

/* Finds the window of the first active lane, and checks that lane's access. */
ALWAYS_INLINE bool plan_first_lane(struct batch *batch, const struct op *op, struct window *window,
                                   u32 lane, u32 *offset)
{
    const u64 address = lane_address(batch, op, lane);
    struct ptx_region *region = &window->region;

    if (op->memory.space == SPACE_SURFACE && batch->varying[op->in[INPUT_BASE]] |
                                                 batch->varying[op->in[INPUT_ROW]] |
                                                 batch->varying[op->in[INPUT_SLICE]])
        return false;
    access_find_window(batch, op, lane, address, window);
    if (address & (access_bytes(op) - 1) ||
        !range_fits(address - region->address, access_bytes(op), region->size))
        return false;
    if (region->size > LARGEST_WINDOW) {
        const u64 skipped =
            max_u64(address - region->address, LARGEST_WINDOW / 2) - LARGEST_WINDOW / 2;

        region->address += skipped;
        region->bytes += skipped;
        region->size = min_u64(region->size - skipped, LARGEST_WINDOW);
        window->watch_offset += skipped;
    }
    *offset = (u32)(address - region->address);
    return true;
}

/* Fills a register-like array with each lane's distance from the first. False if one is far. */
static bool find_distances(const struct batch *batch, const struct op *op, u64 first, u32 *rows)
{
    const struct view bases = view_of(batch, op->in[INPUT_BASE]);
    const struct view indices = view_of(batch, op->in[INPUT_INDEX]);
    const u32 scale = op->memory.scale, flip = op->memory.signed_index ? F32_SIGN : 0;
    const u64 bias = (u64)op->memory.offset - first;
    u32 far = 0;

    for (u32 i = 0; i < batch->active_count; i++) {
        const u32 offset = batch->active_offsets[i];
        const u32 *index = view_warp(indices, offset, sizeof(u32));
        u32 *distances = rows + offset / sizeof(u32);

        if (address_wraps(op)) {
            const u32 *base = view_warp(bases, offset, sizeof(u32));

            FOR_WARP_LANES (lane)
                distances[lane] = base[lane] + index[lane] * scale + (u32)bias;
            continue;
        }

        /* Flipping the sign bit makes a signed index unsigned, and adds a known amount. */
        const u64 *base = view_warp(bases, offset, sizeof(u64));
        const u64 shift = bias - (u64)flip * scale + F32_SIGN;
        _Alignas(VECTOR_ALIGNMENT) u32 is_far[WARP_SIZE];

        FOR_WARP_LANES (lane) {
            const u64 distance = base[lane] + (u64)(index[lane] ^ flip) * scale + shift;

            distances[lane] = (u32)distance ^ F32_SIGN;
            is_far[lane] = predicate((u32)(distance >> 32) != 0);
        }
        far |= warp_signs((const vector *)is_far) & batch->active.warps[warp_from_offset(offset)];
    }
    return !far;
}

ALWAYS_INLINE u32 divide_by_scale(u32 bytes, u32 scale)
{
    return scale & (scale - 1) ? bytes / scale : bytes >> lowest_bit(scale);
}

/* `may_wrap` is false where stepping past the last 32-bit index would jump to a far address. */
ALWAYS_INLINE void bound_indices(struct indexing *indexing, const struct op *op, u32 lane,
                                 u32 offset, u32 window_bytes, bool may_wrap)
{
    const u32 index = (u32)view_lane(indexing->indices, false, lane);
    u32 below = divide_by_scale(offset, indexing->scale);
    u32 above = divide_by_scale(window_bytes - access_bytes(op) - offset, indexing->scale);

    if (!may_wrap) {
        const u32 rank = op->memory.signed_index ? index ^ F32_SIGN : index;

        below = lane_min_u32(below, rank);
        above = lane_min_u32(above, ~rank);
    }
    indexing->least = index - below;
    indexing->spread = below + above;
    indexing->bias = offset - below * indexing->scale;
}

/* Returns the lanes that are out of bounds or misaligned. */
ALWAYS_INLINE u32 plan_scattered_warp(const struct indexing *indexing, const vector *indices,
                                      u32 phase, u32 size, vector *offsets)
{
    vector is_bad[WARP_VECTORS];

    for (u32 i = 0; i < WARP_VECTORS; i++) {
        const vector steps = indices[i] - indexing->least;

        offsets[i] = steps * indexing->scale + indexing->bias;
        is_bad[i] =
            (vector)(steps > indexing->spread) | (vector)(((offsets[i] ^ phase) & (size - 1)) != 0);
    }
    return warp_signs(is_bad);
}

/* `phase` is an offset known to be aligned. A load may read ahead of its lanes, unless watched. */
ALWAYS_INLINE bool plan_warps(const struct batch *batch, struct plan *plan,
                              const struct indexing *indexing, u32 phase, u32 size,
                              bool may_overreach)
{
    const u32 step = divide_by_scale(size, indexing->scale), reach = step * (WARP_SIZE - 1);
    const bool may_follow = step * indexing->scale == size && reach <= indexing->spread &&
                            plan->window.space != SPACE_LOCAL;
    vector ramp[WARP_VECTORS];
    u32 contiguous = 0, bad = 0;

    for (u32 i = 0; i < WARP_VECTORS; i++)
        ramp[i] = ((const vector *)lane_numbers)[i] * step;
    for (u32 i = 0; i < batch->active_count; i++) {
        const u32 warp = warp_from_offset(batch->active_offsets[i]),
                  active = batch->active.warps[warp];
        const vector *indices = view_warp(indexing->indices, batch->active_offsets[i], sizeof(u32));

        if (may_follow && (active == UINT32_MAX || may_overreach)) {
            const u32 lane = lowest_bit(active), first = ((const u32 *)indices)[lane] - lane * step;
            const u32 steps = first - indexing->least,
                      start = steps * indexing->scale + indexing->bias;
            vector follows[WARP_VECTORS];

            for (u32 j = 0; j < WARP_VECTORS; j++)
                follows[j] = (vector)(indices[j] - ramp[j] == first);
            if (!(active & ~warp_signs(follows)) && steps <= indexing->spread - reach &&
                !((start ^ phase) & (size - 1))) {
                plan->starts[warp] = start;
                contiguous |= 1U << warp;
                continue;
            }
        }
        bad |= active & plan_scattered_warp(indexing, indices, phase, size,
                                            (vector *)&plan->offsets[(size_t)warp * WARP_SIZE]);
    }
    plan->contiguous = contiguous;
    return !bad;
}

/* False if the lanes have to be checked one by one. */
static bool plan_accesses(struct batch *batch, const struct op *op, struct plan *plan)
{
    const u32 lane = first_active_lane(batch);
    const struct ptx_region *region = &plan->window.region;
    _Alignas(VECTOR_ALIGNMENT) u32 distances[REGISTER_ROWS * WARP_SIZE];
    struct indexing indexing = {.indices = view_of(batch, op->in[INPUT_INDEX]),
                                .scale = op->memory.scale};
    bool may_wrap = address_wraps(op);
    u32 offset;

    if (!plan_first_lane(batch, op, &plan->window, lane, &offset))
        return false;
    if (batch->varying[op->in[INPUT_BASE]]) {
        if (may_wrap && !indexing.indices.varying)
            indexing.indices = view_of(batch, op->in[INPUT_BASE]);
        else if (find_distances(batch, op, region->address + offset, distances))
            indexing.indices = (struct view){(const uint8_t *)distances, SIZE_MAX};
        else
            return false;
        indexing.scale = 1;
        may_wrap = true;
    }
    bound_indices(&indexing, op, lane, offset, (u32)region->size, may_wrap);

    const bool is_observed = is_watched(&region->watch, access_kind(op));

    if (!plan_warps(batch, plan, &indexing, offset, access_bytes(op),
                    op->code == OP_load && !is_observed))
        return false;
    if (is_observed)
        plan_observe(batch, op, plan);
    return true;
}

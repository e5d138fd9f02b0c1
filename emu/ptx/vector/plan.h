/* Checks the bounds and alignment of a whole batch's accesses at once. */
#pragma once

#include "ptx/code/lane_integer.h"
#include "ptx/run/access.h"
#include "ptx/run/watch.h"
#include "ptx/vector/vector.h"

/* Lanes that are farther apart than this are checked one by one. */
enum { LARGEST_DISTANCE = 1 << 30 };

/* Lane n is (indices[n] - indices[first lane]) * scale bytes from the first lane. */
struct indexing {
    struct view indices;
    u32 scale, first;
    s32 least, greatest; /* of those differences, once they are known */
};

/* Fills a register-like array with each lane's distance from the first. False if one is far. */
static bool find_distances(const struct batch *batch, const struct op *op, u32 first_lane,
                           u32 *rows)
{
    const struct view bases = view_of(batch, op->in[INPUT_BASE]);
    const struct view indices = view_of(batch, op->in[INPUT_INDEX]);
    const u32 scale = op->memory.scale, flip = op->memory.signed_index ? F32_SIGN : 0;
    /* Flipping the sign bit makes a signed index unsigned, and adds the same to every lane. */
    const u64 first_term = ((u32)view_lane(indices, false, first_lane) ^ flip) * (u64)scale;
    const u64 shift = F32_SIGN - view_lane(bases, input_is_wide(op, INPUT_BASE), first_lane);
    u32 far = 0;

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 offset = offset_from_warp(warp);
        const u32 *index = view_warp(indices, offset, sizeof(u32)),
                  *narrow = view_warp(bases, offset, sizeof(u32));
        const u64 *wide = view_warp(bases, offset, sizeof(u64));
        u32 *distances = rows + offset / sizeof(u32);
        _Alignas(VECTOR_ALIGNMENT) u64 raised[WARP_SIZE];
        vector is_near[WARP_VECTORS];

        if (address_wraps(op)) {
            FOR_WARP_LANES (lane)
                distances[lane] = narrow[lane] + index[lane] * scale;
            continue;
        }
        FOR_WARP_LANES (lane)
            raised[lane] = wide[lane] + shift;
        if (indices.varying) {
            FOR_WARP_LANES (lane)
                raised[lane] += (u64)(index[lane] ^ flip) * scale - first_term;
        }
        for (size_t j = 0; j < WARP_VECTORS; j++) {
            ((vector *)distances)[j] = vector_words((const vector *)raised + 2 * j, false);
            is_near[j] = (vector)(vector_words((const vector *)raised + 2 * j, true) == 0);
        }
        far |= ~warp_predicates(is_near) & batch->active.warps[warp];
    }
    return !far;
}

/* The commonest pattern is also the cheapest to confirm. */
ALWAYS_INLINE bool find_contiguous(const struct batch *batch, struct indexing *indexing,
                                   struct pattern *pattern)
{
    const u32 step = pattern->size >> lowest_bit(indexing->scale), last = last_active_lane(batch);
    const u32 reach = (last - pattern->first_lane) * step;
    vector ramp[WARP_VECTORS], strays = {0};

    if (step * indexing->scale != pattern->size ||
        (u32)view_lane(indexing->indices, false, last) != indexing->first + reach)
        return false;
    for (u32 j = 0; j < WARP_VECTORS; j++)
        ramp[j] =
            (((const vector *)lane_numbers)[j] - pattern->first_lane) * step + indexing->first;
    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 active = batch->active.warps[warp];
        const vector *indices = view_warp(indexing->indices, offset_from_warp(warp), sizeof(u32));
        const vector expected = (vector){0} + warp * WARP_SIZE * step;

        if (active == UINT32_MAX) {
            FOR_WARP_VECTORS (j)
                strays |= (indices[j] - ramp[j]) ^ expected;
        } else {
            FOR_WARP_VECTORS (j)
                strays |= ((indices[j] - ramp[j]) ^ expected) & ~vector_of_idle_lanes(active, j);
        }
    }
    indexing->greatest = (s32)reach;
    pattern->runs = UINT32_MAX;
    return !vector_any(strays);
}

/* Returns false if a lane is not as well aligned as the first. */
ALWAYS_INLINE bool find_scattered(const struct batch *batch, struct indexing *indexing,
                                  struct pattern *pattern)
{
    const vector run = ((const vector *)lane_numbers)[0] * pattern->size;
    vector least = {0}, greatest = {0}, bits = {0};
    u32 runs = 0, short_runs = 0, clusters = 0;

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 active = batch->active.warps[warp];
        const vector *indices = view_warp(indexing->indices, offset_from_warp(warp), sizeof(u32));
        s32 *offsets = &pattern->offsets[(size_t)warp * WARP_SIZE];
        vector spread = {0}, strays = {0};
        u32 gaps = 0;

        FOR_WARP_VECTORS (j) {
            vector steps = indices[j] - indexing->first;

            if (active != UINT32_MAX)
                steps &= ~vector_of_idle_lanes(active, j);
            least = vector_min(least, steps);
            greatest = vector_max(greatest, steps);

            const vector bytes = steps * indexing->scale, within = bytes - bytes[0];

            ((vector *)offsets)[j] = bytes;
            ((vector *)&pattern->within[(size_t)warp * WARP_SIZE])[j] = within;
            bits |= bytes;
            spread |= within;
            strays |= within ^ run;
        }
        if (active != UINT32_MAX)
            continue;
        clusters |= (u32)!vector_any(spread & -(u32)sizeof(vector)) << warp;
        if (vector_any(strays))
            continue;
        for (u32 lane = VECTOR_LANES; lane < WARP_SIZE; lane += VECTOR_LANES)
            gaps |= ((u32)offsets[lane] - (u32)offsets[0]) ^ lane * pattern->size;
        short_runs |= 1U << warp;
        runs |= (u32)!gaps << warp;
    }
    pattern->runs = runs;
    pattern->short_runs = short_runs;
    pattern->clusters = clusters;
    indexing->least = indexing->greatest = 0;
    for (u32 lane = 0; lane < VECTOR_LANES; lane++) {
        indexing->least = lane_min_s32(indexing->least, (s32)least[lane]);
        indexing->greatest = lane_max_s32(indexing->greatest, (s32)greatest[lane]);
    }
    return !vector_any(bits & (pattern->size - 1));
}

/* The differences are exact unless an index passes the end of its type on the way. */
ALWAYS_INLINE bool find_extent(const struct indexing *indexing, const struct op *op, bool may_wrap,
                               struct pattern *pattern)
{
    const s64 rank =
        op->memory.signed_index && !may_wrap ? indexing->first ^ F32_SIGN : indexing->first;
    const s64 lowest = (s64)indexing->least * indexing->scale,
              highest = (s64)indexing->greatest * indexing->scale;

    pattern->lowest = (s32)lowest;
    pattern->highest = (s32)highest;
    return highest - lowest <= LARGEST_DISTANCE &&
           (may_wrap || (rank + indexing->least >= 0 && rank + indexing->greatest <= UINT32_MAX));
}

static bool find_pattern(const struct batch *batch, const struct op *op, struct pattern *pattern)
{
    _Alignas(VECTOR_ALIGNMENT) u32 distances[REGISTER_ROWS * WARP_SIZE];
    struct indexing indexing = {view_of(batch, op->in[INPUT_INDEX]), op->memory.scale, 0, 0, 0};
    const bool base_varies = batch->varying[op->in[INPUT_BASE]];

    pattern->lanes = batch->active;
    pattern->first_lane = first_active_lane(batch);
    pattern->size = access_bytes(op);
    if (base_varies) {
        if (address_wraps(op) && !indexing.indices.varying)
            indexing.indices = view_of(batch, op->in[INPUT_BASE]);
        else if (find_distances(batch, op, pattern->first_lane, distances))
            indexing.indices = (struct view){(const uint8_t *)distances, SIZE_MAX};
        else
            return false;
        indexing.scale = 1;
    }
    indexing.first = (u32)view_lane(indexing.indices, false, pattern->first_lane);
    pattern->is_contiguous = find_contiguous(batch, &indexing, pattern);
    return (pattern->is_contiguous || find_scattered(batch, &indexing, pattern)) &&
           find_extent(&indexing, op, base_varies || address_wraps(op), pattern);
}

ALWAYS_INLINE bool plan_from_pattern(struct batch *batch, const struct op *op,
                                     const struct pattern *pattern, struct plan *plan)
{
    const u64 address = lane_address(batch, op, pattern->first_lane);

    plan->pattern = pattern;
    plan->window = access_find_window(batch, op, pattern->first_lane, address);
    plan->start = address - plan->window->region.address;
    return !(address & (pattern->size - 1)) && plan->start < plan->window->region.size &&
           range_fits(plan->start + (u64)pattern->lowest,
                      (u64)(pattern->highest - pattern->lowest) + pattern->size,
                      plan->window->region.size);
}

ALWAYS_INLINE bool pattern_describes(const struct pattern *pattern, const struct lanes *lanes)
{
    struct lanes others = *lanes;

    lanes_remove(&others, &pattern->lanes);
    return !lanes_any(&others);
}

ALWAYS_INLINE bool surface_row_varies(const struct batch *batch, const struct op *op)
{
    return op->memory.space == SPACE_SURFACE && batch->varying[op->in[INPUT_BASE]] |
                                                    batch->varying[op->in[INPUT_ROW]] |
                                                    batch->varying[op->in[INPUT_SLICE]];
}

/* Only the pattern of a single register can be kept. */
ALWAYS_INLINE bool plan_addresses(struct batch *batch, const struct op *op, struct plan *plan)
{
    const u32 base = op->in[INPUT_BASE], index = op->in[INPUT_INDEX];
    const u32 row = batch->varying[base] ? base : index;
    const bool can_keep = !batch->varying[base] != !batch->varying[index];
    const u64 key = (u64)(row == base ? 0 : op->memory.scale) << 32 | access_bytes(op) << 2 |
                    (u32)op->memory.signed_index << 1 | address_wraps(op);
    u32 slot = (u32)(-2 - batch->varying[row]);

    if (can_keep && slot < CACHED_PATTERNS && batch->patterns[slot].row == row) {
        const struct pattern *known = &batch->patterns[slot];

        if (known->key == key && pattern_describes(known, &batch->active) &&
            plan_from_pattern(batch, op, known, plan))
            return true;
    } else {
        slot = batch->patterns_made++ % CACHED_PATTERNS;
    }

    struct pattern *pattern = &batch->patterns[slot];

    pattern->row = UINT32_MAX;
    if (!find_pattern(batch, op, pattern))
        return false;
    if (can_keep) {
        pattern->row = row;
        pattern->key = key;
        batch->varying[row] = (int8_t)(-2 - (s32)slot);
    }
    return plan_from_pattern(batch, op, pattern, plan);
}

/* False if the lanes have to be checked one by one. The observer may look up other windows. */
ALWAYS_INLINE bool plan_accesses(struct batch *batch, const struct op *op, struct plan *plan,
                                 struct window *copy)
{
    if (surface_row_varies(batch, op) || !plan_addresses(batch, op, plan))
        return false;
    if (is_watched(&plan->window->region.watch, access_kind(op))) {
        *copy = *plan->window;
        plan->window = copy;
        plan_observe(batch, op, plan);
    }
    return true;
}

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
        const size_t offset = offset_from_warp(warp);
        const u32 *index = view_warp(indices, offset, sizeof(u32)),
                  *narrow = view_warp(bases, offset, sizeof(u32));
        const long_vector *wide = view_warp(bases, offset, sizeof(u64));
        u32 *distances = rows + offset / sizeof(u32);
        long_vector terms[2];
        vector is_near[WARP_VECTORS];

        if (address_wraps(op)) {
            FOR_WARP_LANES (lane)
                distances[lane] = narrow[lane] + index[lane] * scale;
            continue;
        }
        FOR_WARP_VECTORS (j) {
            long_vector raised[2] = {wide[(size_t)2 * j] + shift, wide[2 * j + 1] + shift};

            if (indices.varying) {
                for (u32 lane = 0; lane < VECTOR_LANES; lane++)
                    ((u64 *)terms)[lane] =
                        (u64)(index[j * VECTOR_LANES + lane] ^ flip) * scale - first_term;
                raised[0] += terms[0];
                raised[1] += terms[1];
            }
            ((vector *)distances)[j] = vector_words((vector)raised[0], (vector)raised[1], false);
            is_near[j] = (vector)(vector_words((vector)raised[0], (vector)raised[1], true) == 0);
        }
        far |= ~warp_predicates(is_near) & batch->active.warps[warp];
    }
    return !far;
}

/* Whether each active lane's index is as far from the first as `steps` says, plus so much a warp.
 */
ALWAYS_INLINE bool indices_match(const struct batch *batch, const struct indexing *indexing,
                                 struct view steps, u32 warp_step)
{
    vector strays = {0};

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 active = batch->active.warps[warp];
        const vector *indices = view_warp(indexing->indices, offset_from_warp(warp), sizeof(u32));
        const vector *expected = view_warp(steps, (size_t)warp * ROW_BYTES, sizeof(u32));
        const vector start = (vector){0} + (indexing->first + warp * warp_step);

        if (active == UINT32_MAX) {
            FOR_WARP_VECTORS (j)
                strays |= (indices[j] - expected[j]) ^ start;
        } else {
            FOR_WARP_VECTORS (j)
                strays |= ((indices[j] - expected[j]) ^ start) & ~vector_of_idle_lanes(active, j);
        }
    }
    return !vector_any(strays);
}

ALWAYS_INLINE bool find_contiguous(const struct batch *batch, const struct indexing *indexing,
                                   struct pattern *pattern)
{
    const u32 step = pattern->size >> lowest_bit(indexing->scale), last = last_active_lane(batch);
    const u32 reach = (last - pattern->first_lane) * step;
    _Alignas(VECTOR_ALIGNMENT) vector ramp[WARP_VECTORS];

    if (step * indexing->scale != pattern->size ||
        (u32)view_lane(indexing->indices, false, last) != indexing->first + reach)
        return false;
    FOR_WARP_VECTORS (j)
        ramp[j] = (((const vector *)lane_numbers)[j] - pattern->first_lane) * step;
    if (!indices_match(batch, indexing, (struct view){(const uint8_t *)ramp, 0}, WARP_SIZE * step))
        return false;
    pattern->least = 0;
    pattern->greatest = (s32)reach;
    pattern->runs = UINT32_MAX;
    return true;
}

/* Returns false if a lane is not as well aligned as the first. */
static bool find_scattered(const struct batch *batch, const struct indexing *indexing,
                           struct pattern *pattern)
{
    const vector numbers = ((const vector *)lane_numbers)[0];
    vector least = {0}, greatest = {0}, bits = {0};
    u32 runs = 0, word_runs = 0, clusters = 0;

    FOR_EACH_WARP (warp, batch->active_warps) {
        const u32 active = batch->active.warps[warp];
        const vector *indices = view_warp(indexing->indices, offset_from_warp(warp), sizeof(u32));
        const u32 start = (indices[0][0] - indexing->first) * indexing->scale;
        vector spread = {0}, off_run = {0}, off_words = {0};

        FOR_WARP_VECTORS (j) {
            vector steps = indices[j] - indexing->first;

            if (active != UINT32_MAX)
                steps &= ~vector_of_idle_lanes(active, j);
            least = vector_min(least, steps);
            greatest = vector_max(greatest, steps);

            const vector bytes = steps * indexing->scale, within = bytes - bytes[0];

            ((vector *)pattern->steps)[warp * WARP_VECTORS + j] = steps;
            ((vector *)pattern->offsets)[warp * WARP_VECTORS + j] = bytes;
            bits |= bytes;
            spread |= within;
            off_words |= within ^ numbers * 4;
            off_run |= (bytes - start) ^ (numbers + j * VECTOR_LANES) * pattern->size;
        }
        runs |= (u32)!vector_any(off_run) << warp;
        word_runs |= (u32)!vector_any(off_words) << warp;
        clusters |= (u32)!vector_any(spread & -(u32)sizeof(vector)) << warp;
    }
    pattern->runs = runs & batch->whole_warps;
    pattern->word_runs = word_runs & batch->whole_warps;
    pattern->clusters = clusters & batch->whole_warps;
    pattern->least = pattern->greatest = 0;
    for (u32 lane = 0; lane < VECTOR_LANES; lane++) {
        pattern->least = lane_min_s32(pattern->least, (s32)least[lane]);
        pattern->greatest = lane_max_s32(pattern->greatest, (s32)greatest[lane]);
    }
    return !vector_any(bits & (pattern->size - 1));
}

ALWAYS_INLINE bool pattern_still_fits(const struct batch *batch, const struct indexing *indexing,
                                      const struct pattern *pattern)
{
    const u32 last = last_active_lane(batch);

    return !pattern->is_contiguous && lanes_within(&batch->active, &pattern->lanes) &&
           pattern->first_lane == first_active_lane(batch) &&
           (u32)view_lane(indexing->indices, false, last) - indexing->first ==
               (u32)pattern->steps[last] &&
           lanes_within(&pattern->lanes, &batch->active) &&
           indices_match(batch, indexing, (struct view){(const uint8_t *)pattern->steps, SIZE_MAX},
                         0);
}

ALWAYS_INLINE bool study_indices(const struct batch *batch, const struct op *op,
                                 const struct indexing *indexing, struct pattern *pattern)
{
    pattern->lanes = batch->active;
    pattern->first_lane = first_active_lane(batch);
    pattern->size = access_bytes(op);
    pattern->span_count = 0;
    pattern->is_contiguous = find_contiguous(batch, indexing, pattern);
    if (!pattern->is_contiguous && !find_scattered(batch, indexing, pattern))
        return false;

    const s64 lowest = (s64)pattern->least * indexing->scale,
              highest = (s64)pattern->greatest * indexing->scale;

    pattern->lowest = (s32)lowest;
    pattern->highest = (s32)highest;
    return highest - lowest <= LARGEST_DISTANCE;
}

/* Makes the pattern describe this access, or else marks it as describing none. */
static bool find_pattern(const struct batch *batch, const struct op *op, u64 key,
                         struct pattern *pattern)
{
    _Alignas(VECTOR_ALIGNMENT) u32 distances[REGISTER_ROWS * WARP_SIZE];
    struct indexing indexing = {view_of(batch, op->in[INPUT_INDEX]), op->memory.scale, 0};
    const bool base_varies = batch->varying[op->in[INPUT_BASE]], may_fit = pattern->key == key;

    pattern->key = 0;
    if (base_varies) {
        if (address_wraps(op) && !indexing.indices.varying)
            indexing.indices = view_of(batch, op->in[INPUT_BASE]);
        else if (find_distances(batch, op, first_active_lane(batch), distances))
            indexing.indices = (struct view){(const uint8_t *)distances, SIZE_MAX};
        else
            return false;
        indexing.scale = 1;
    }
    indexing.first = (u32)view_lane(indexing.indices, false, first_active_lane(batch));
    if (!(may_fit && pattern_still_fits(batch, &indexing, pattern)) &&
        !study_indices(batch, op, &indexing, pattern))
        return false;

    /* The steps are exact unless an index passes the end of its type on the way. */
    const s64 rank = op->memory.signed_index ? indexing.first ^ F32_SIGN : indexing.first;

    if (!base_varies && !address_wraps(op) &&
        (rank + pattern->least < 0 || rank + pattern->greatest > UINT32_MAX))
        return false;
    pattern->key = key;
    return true;
}

ALWAYS_INLINE bool plan_from_pattern(struct batch *batch, const struct op *op,
                                     struct pattern *pattern, struct plan *plan)
{
    const u64 address = lane_address(batch, op, pattern->first_lane);

    plan->pattern = pattern;
    plan->window = window_find(batch, op, pattern->first_lane, address);
    plan->start = address - plan->window->region.address;
    return !(address & (pattern->size - 1)) && plan->start < plan->window->region.size &&
           range_fits(plan->start + (u64)pattern->lowest,
                      (u64)(pattern->highest - pattern->lowest) + pattern->size,
                      plan->window->region.size);
}

ALWAYS_INLINE bool surface_row_varies(const struct batch *batch, const struct op *op)
{
    return op->memory.space == SPACE_SURFACE && batch->varying[op->in[INPUT_BASE]] |
                                                    batch->varying[op->in[INPUT_ROW]] |
                                                    batch->varying[op->in[INPUT_SLICE]];
}

ALWAYS_INLINE bool plan_addresses(struct batch *batch, const struct op *op, struct plan *plan)
{
    const u32 base = op->in[INPUT_BASE], index = op->in[INPUT_INDEX];
    const u32 row = batch->varying[base] ? base : index;
    const bool has_one_source = !batch->varying[base] != !batch->varying[index];
    const u64 key = (u64)(batch->varying[base] ? 0 : op->memory.scale) << 32 |
                    access_bytes(op) << 2 | (u32)op->memory.signed_index << 1 | address_wraps(op);
    const u32 slot = (u32)(-2 - batch->varying[row]);

    if (has_one_source && slot < ACCESS_SLOTS) {
        struct pattern *known = &batch->patterns[slot];

        if (known->row == row && known->key == key && lanes_within(&batch->active, &known->lanes) &&
            plan_from_pattern(batch, op, known, plan))
            return true;
    }

    struct pattern *pattern = &batch->patterns[op->memory.slot];

    if (!find_pattern(batch, op, key, pattern))
        return false;
    pattern->row = has_one_source ? row : UINT32_MAX;
    if (has_one_source)
        batch->varying[row] = (int8_t)(-2 - op->memory.slot);
    return plan_from_pattern(batch, op, pattern, plan);
}

/* False if the lanes have to be checked one by one. The observer may look up other windows. */
ALWAYS_INLINE bool plan_accesses(struct batch *batch, const struct op *op, struct plan *plan,
                                 struct window *copy)
{
    if (surface_row_varies(batch, op) || !plan_addresses(batch, op, plan))
        return false;
    if (is_watched(&plan->window->region.watch, access_kind(op))) {
        if (plan->window->region.is_read_only && op->code != OP_load)
            return false;
        *copy = *plan->window;
        plan->window = copy;
        plan_observe(batch, op, plan);
    }
    return true;
}

/* Moves the bytes of accesses that have been checked. */
#pragma once

#include "ptx/run/atomic.h"
#include "ptx/vector/plan.h"

typedef uint16_t unaligned_u16 __attribute__((aligned(1)));
typedef u32 unaligned_u32 __attribute__((aligned(1)));
typedef u64 unaligned_u64 __attribute__((aligned(1)));

/* The element sizes and counts that lowering produces. */
#define SHAPES(X) X(1, 1) X(2, 1) X(4, 1) X(4, 2) X(4, 4) X(8, 1) X(8, 2) X(8, 4)

ALWAYS_INLINE u32 shape_of(const struct op *op)
{
    return op->memory.element_bytes * 8U + op->memory.element_count;
}

ALWAYS_INLINE u64 element_read(const uint8_t *bytes, size_t index, u32 size)
{
    return size == 1   ? bytes[index]
           : size == 2 ? ((const unaligned_u16 *)bytes)[index]
           : size == 4 ? ((const unaligned_u32 *)bytes)[index]
                       : ((const unaligned_u64 *)bytes)[index];
}

ALWAYS_INLINE void element_write(uint8_t *bytes, size_t index, u32 size, u64 bits)
{
    if (size == 1)
        bytes[index] = (uint8_t)bits;
    else if (size == 2)
        ((unaligned_u16 *)bytes)[index] = (uint16_t)bits;
    else if (size == 4)
        ((unaligned_u32 *)bytes)[index] = (u32)bits;
    else
        ((unaligned_u64 *)bytes)[index] = bits;
}

/* One warp's part of the registers that an access moves. */
struct elements {
    void *first, *second, *third, *fourth;
};

ALWAYS_INLINE void move_element(uint8_t *bytes, size_t index, void *lanes, size_t lane, u32 size,
                                bool is_store)
{
    if (is_store)
        element_write(bytes, index, size,
                      size == 8 ? ((const u64 *)lanes)[lane] : ((const u32 *)lanes)[lane]);
    else if (size == 8)
        ((u64 *)lanes)[lane] = element_read(bytes, index, size);
    else
        ((u32 *)lanes)[lane] = (u32)element_read(bytes, index, size);
}

ALWAYS_INLINE void move_lane(uint8_t *bytes, size_t index, struct elements elements, size_t lane,
                             u32 size, u32 count, bool is_store)
{
    move_element(bytes, index, elements.first, lane, size, is_store);
    if (count > 1)
        move_element(bytes, index + 1, elements.second, lane, size, is_store);
    if (count > 2) {
        move_element(bytes, index + 2, elements.third, lane, size, is_store);
        move_element(bytes, index + 3, elements.fourth, lane, size, is_store);
    }
}

ALWAYS_INLINE struct elements elements_of(const struct view *views, u32 warp, u32 size, u32 count)
{
    const size_t offset = offset_from_warp(warp);
    const u32 lane_bytes = size == 8 ? 8 : 4;

    return (struct elements){(void *)view_warp(views[0], offset, lane_bytes),
                             (void *)view_warp(views[1 % count], offset, lane_bytes),
                             (void *)view_warp(views[2 % count], offset, lane_bytes),
                             (void *)view_warp(views[3 % count], offset, lane_bytes)};
}

ALWAYS_INLINE void move_run(uint8_t *bytes, struct elements elements, u32 size, u32 count,
                            bool is_store)
{
    FOR_WARP_LANES (lane)
        move_lane(bytes, lane * count, elements, lane, size, count, is_store);
}

/* One load and a permutation serve all the lanes of a vector, if they lie that close together. */
ALWAYS_INLINE void load_clusters(const uint8_t *bytes, const s32 *offsets, vector *lanes, u32 size)
{
    FOR_WARP_VECTORS (i) {
        const s32 start = offsets[(size_t)i * VECTOR_LANES];
        const vector within = ((const vector *)offsets)[i] - (u32)start;
        const vector words = vector_permute(*(const unaligned_vector *)(bytes + start), within / 4);

        lanes[i] = size == 4 ? words : words >> within % 4 * 8 & (u32)low_bits(size * 8);
    }
}

ALWAYS_INLINE void move_word_runs(uint8_t *bytes, const s32 *offsets, vector *lanes, u32 size,
                                  bool is_store)
{
    FOR_WARP_VECTORS (i) {
        unaligned_vector *run = (unaligned_vector *)(bytes + offsets[(size_t)i * VECTOR_LANES]);

        if (is_store)
            *run = lanes[i];
        else
            lanes[i] = *run & (u32)low_bits(size * 8);
    }
}

/* ThreadSanitizer would object to reading bytes that no lane wants, but sees only the baseline. */
ALWAYS_INLINE bool may_read_ahead(const struct plan *plan)
{
    _Static_assert(sizeof(vector) <= SHARED_GAP_BYTES,
                   "a gap follows all that is in shared memory");

    return VECTOR_LANES > 4 && (plan->window->space == SPACE_SHARED ||
                                plan->start + (u64)plan->pattern->highest + sizeof(vector) <=
                                    plan->window->region.size);
}

/*
 * Between two accesses come whole operations, too much for the CPU to look past. So an instruction
 * that is striding through rows of large memory asks now for what it will want next time.
 */
ALWAYS_INLINE void prefetch_next(struct batch *batch, const struct op *op, const struct plan *plan,
                                 u32 lane_bytes)
{
    enum { CACHED_BYTES = 1 << 20, LINE_BYTES = 64 };
    const struct pattern *pattern = plan->pattern;

    if (plan->window->region.size <= CACHED_BYTES || pattern->is_contiguous)
        return;

    const uintptr_t now = (uintptr_t)plan->window->region.bytes + plan->start;
    const uintptr_t next = now + (now - batch->last_accesses[op->memory.slot]);

    batch->last_accesses[op->memory.slot] = now;
    FOR_EACH_WARP (warp, pattern->runs & batch->whole_warps) {
        const uintptr_t start = next + (uintptr_t)pattern_offset(pattern, warp * WARP_SIZE);

        UNROLLED
        for (u32 line = 0; line < lane_bytes * WARP_SIZE; line += LINE_BYTES)
            __builtin_prefetch((const void *)(start + line), 0, 2);
    }
}

ALWAYS_INLINE void move_warps(struct batch *batch, const struct op *op, const struct plan *plan,
                              u32 size, u32 count, bool is_store)
{
    const struct pattern *pattern = plan->pattern;
    uint8_t *const bytes = plan->window->region.bytes + plan->start;
    struct view views[MAX_OUTPUTS];

    for (u32 i = 0; i < count; i++) {
        if (!is_store)
            register_vary(batch, op->out[i], size == 8);
        views[i] = is_store ? view_of(batch, op->in[INPUT_DATA + i])
                            : (struct view){register_rows(batch, op->out[i]), SIZE_MAX};
    }

    const u32 whole = batch->whole_warps, partial = batch->active_warps & ~whole;

    prefetch_next(batch, op, plan, size * count);
    if (pattern->is_contiguous) {
        const size_t first_lane = pattern->first_lane;

        FOR_EACH_WARP (warp, whole)
            move_run(bytes + ((size_t)warp * WARP_SIZE - first_lane) * size * count,
                     elements_of(views, warp, size, count), size, count, is_store);
    } else {
        const u32 runs = whole & pattern->runs;
        const bool reads_ahead = !is_store && size * count <= 4 && may_read_ahead(plan);
        const u32 word_runs =
            size * count == 4 || reads_ahead ? whole & pattern->word_runs & ~runs : 0;
        const u32 clusters = reads_ahead ? whole & pattern->clusters & ~(runs | word_runs) : 0;

        FOR_EACH_WARP (warp, runs)
            move_run(bytes + pattern->offsets[(size_t)warp * WARP_SIZE],
                     elements_of(views, warp, size, count), size, count, is_store);
        FOR_EACH_WARP (warp, word_runs)
            move_word_runs(bytes, &pattern->offsets[(size_t)warp * WARP_SIZE],
                           elements_of(views, warp, size, count).first, size, is_store);
        FOR_EACH_WARP (warp, clusters)
            load_clusters(bytes, &pattern->offsets[(size_t)warp * WARP_SIZE],
                          elements_of(views, warp, size, count).first, size);
        FOR_EACH_WARP (warp, whole & ~(runs | word_runs | clusters)) {
            const struct elements elements = elements_of(views, warp, size, count);
            const s32 *offsets = &pattern->offsets[(size_t)warp * WARP_SIZE];

            UNROLLED
            for (size_t lane = 0; lane < WARP_SIZE; lane++)
                move_lane(bytes + offsets[lane], 0, elements, lane, size, count, is_store);
        }
    }
    FOR_EACH_WARP (warp, partial) {
        const struct elements elements = elements_of(views, warp, size, count);

        for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1)
            move_lane(bytes + pattern_offset(pattern, warp * WARP_SIZE + lowest_bit(rest)), 0,
                      elements, lowest_bit(rest), size, count, is_store);
    }
}

/* When all lanes use one local address, each word of it is laid out as a register is. */
static void move_local_element(struct batch *batch, struct view view, u32 address, u32 size,
                               bool is_store)
{
    const u32 shift = address % 4 * 8, mask = (u32)low_bits(size * 8);

    FOR_EACH_WARP (warp, batch->active_warps) {
        const size_t offset = offset_from_warp(warp);
        u32 *low = (u32 *)local_bytes(batch, warp * WARP_SIZE, address & ~3U), *high = low + LANES;
        void *lanes = (void *)view_warp(view, offset, size == 8 ? 8 : 4);
        _Alignas(VECTOR_ALIGNMENT) u32 words[2][WARP_SIZE];

        if (!is_store && size == 8) {
            FOR_WARP_LANES (lane)
                ((u64 *)lanes)[lane] = lane_pack_words(low[lane], high[lane]);
        } else if (!is_store) {
            FOR_WARP_LANES (lane)
                ((u32 *)lanes)[lane] = low[lane] >> shift & mask;
        } else if (size == 8) {
            FOR_WARP_LANES (lane) {
                words[0][lane] = lane_low_word(((u64 *)lanes)[lane]);
                words[1][lane] = lane_high_word(((u64 *)lanes)[lane]);
            }
            warp_blend(low, words[0], batch->active.warps[warp], false);
            warp_blend(high, words[1], batch->active.warps[warp], false);
        } else {
            FOR_WARP_LANES (lane)
                words[0][lane] =
                    lane_select32(((u32 *)lanes)[lane] << shift, low[lane], mask << shift);
            warp_blend(low, words[0], batch->active.warps[warp], false);
        }
    }
}

/* Each lane has its own local address. */
static void move_local_lanes(struct batch *batch, struct view view, const struct plan *plan,
                             u32 skipped, u32 size, bool is_store)
{
    FOR_EACH_WARP (warp, batch->active_warps) {
        const size_t offset = offset_from_warp(warp);
        void *lanes = (void *)view_warp(view, offset, size == 8 ? 8 : 4);

        for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1) {
            const u32 lane = lowest_bit(rest), thread = warp * WARP_SIZE + lane;
            uint8_t *bytes = local_bytes(
                batch, thread, plan->start + (u64)pattern_offset(plan->pattern, thread) + skipped);

            if (size < 8) {
                move_element(bytes, 0, lanes, lane, size, is_store);
            } else {
                move_element(bytes, 0, lanes, (size_t)2 * lane, 4, is_store);
                move_element(bytes, LANES, lanes, (size_t)2 * lane + 1, 4, is_store);
            }
        }
    }
}

/* `plan` is NULL when all lanes use `address`. */
static const struct op *move_local(struct batch *batch, const struct op *op,
                                   const struct plan *plan, u32 address)
{
    const bool is_store = op->code == OP_store;
    const u32 size = op->memory.element_bytes;

    for (u32 i = 0; i < op->memory.element_count; i++) {
        if (!is_store)
            register_vary(batch, op->out[i], size == 8);

        const struct view view = view_of(batch, is_store ? op->in[INPUT_DATA + i] : op->out[i]);

        if (plan)
            move_local_lanes(batch, view, plan, i * size, size, is_store);
        else
            move_local_element(batch, view, address + i * size, size, is_store);
    }
    return op + 1;
}

/* Serves all lanes with one access where it can. */
static bool move_once(struct batch *batch, const struct op *op, bool is_store)
{
    const u32 size = op->memory.element_bytes, count = op->memory.element_count;
    const u64 address = lane_address(batch, op, 0);

    if (surface_row_varies(batch, op))
        return false;

    const struct window *window = window_find(batch, op, first_active_lane(batch), address);
    const u64 offset = address - window->region.address;

    if (address & (size * count - 1) ||
        !range_fits(offset, access_bytes(op), window->region.size) ||
        is_watched(&window->region.watch, access_kind(op)))
        return false;
    if (window->space == SPACE_LOCAL) {
        move_local(batch, op, NULL, (u32)offset);
        return true;
    }
    for (u32 i = 0; i < count; i++) {
        uint8_t *bytes = window->region.bytes + offset;

        if (is_store)
            element_write(bytes, i, size,
                          input_lane(batch, op, INPUT_DATA + i, last_active_lane(batch)));
        else if (size == 8)
            register_set(batch, op->out[i], true, element_read(bytes, i, size));
        else
            register_set(batch, op->out[i], false, element_read(bytes, i, size));
    }
    return true;
}

#define MOVE_SHAPE(size, count)                              \
    case size * 8 + count:                                   \
        move_warps(batch, op, &plan, size, count, is_store); \
        break;

ALWAYS_INLINE const struct op *move(struct batch *batch, const struct op *op, bool is_store)
{
    struct window watched;
    struct plan plan;

    if (!(batch->varying[op->in[INPUT_BASE]] | batch->varying[op->in[INPUT_INDEX]]) &&
        move_once(batch, op, is_store))
        return op + 1;
    if (!plan_accesses(batch, op, &plan, &watched))
        return is_store ? access_store_lanes(batch, op) : access_load_lanes(batch, op);
    if (plan.window->space == SPACE_LOCAL)
        return move_local(batch, op, &plan, 0);
    switch (shape_of(op)) {
        SHAPES(MOVE_SHAPE)
    }
    return op + 1;
}

static const struct op *run_load(struct batch *batch, const struct op *op)
{
    batch->has_polled |= op->memory.polls;
    return move(batch, op, false);
}

static const struct op *run_store(struct batch *batch, const struct op *op)
{
    batch->has_stored = true;
    return move(batch, op, true);
}

static const struct op *run_atomic(struct batch *batch, const struct op *op)
{
    struct window watched;
    struct plan plan;

    batch->has_polled |= op->output_count != 0;
    return atomic_apply(batch, op, plan_accesses(batch, op, &plan, &watched) ? &plan : NULL);
}

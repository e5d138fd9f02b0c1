#include "ptx/run/atomic.h"

#include "ptx/code/lane_float.h"
#include "ptx/code/scalar.h"

static u64 load_element(const void *bytes, u32 size)
{
    return size == 8   ? __atomic_load_n((const u64 *)bytes, __ATOMIC_ACQUIRE)
           : size == 4 ? __atomic_load_n((const u32 *)bytes, __ATOMIC_ACQUIRE)
                       : __atomic_load_n((const uint16_t *)bytes, __ATOMIC_ACQUIRE);
}

static bool replace_element(void *bytes, u32 size, u64 old, u64 replacement)
{
    if (size == 8)
        return __sync_bool_compare_and_swap((u64 *)bytes, old, replacement);
    if (size == 4)
        return __sync_bool_compare_and_swap((u32 *)bytes, (u32)old, (u32)replacement);
    return __sync_bool_compare_and_swap((uint16_t *)bytes, (uint16_t)old, (uint16_t)replacement);
}

static u64 updated(const struct memory_form *form, enum space space, u64 old, u64 operand,
                   u64 second)
{
    const u32 size = form->element_bytes;

    if (form->combiner == COMBINE_COMPARE_EXCHANGE)
        return old == operand ? second : old;
    /* As documented, only the global single-precision add flushes subnormals. */
    if (form->number == NUMBER_FLOAT && size == 4 && space != SPACE_SHARED)
        return lane_flush_f32((u32)combine(form->combiner, NUMBER_FLOAT, size,
                                           lane_flush_f32((u32)old), lane_flush_f32((u32)operand)));
    /* Of two NaNs, shared memory keeps the old and global memory the new, without making it quiet.
     */
    if (form->number == NUMBER_FLOAT && size == 8 && space == SPACE_SHARED)
        return combine(form->combiner, NUMBER_FLOAT, size, operand, old);
    if (form->number == NUMBER_FLOAT && size == 8 &&
        isunordered(f64_from_bits(old), f64_from_bits(operand)))
        return isnan(f64_from_bits(operand)) ? operand : old;
    return combine(form->combiner, form->number, size, old, operand) & low_bits(size * 8);
}

/* Shared memory belongs to one worker and needs no host atomic. */
static u64 update(struct batch *batch, const struct memory_form *form, const struct target *target,
                  u64 operand, u64 second)
{
    const u32 size = form->element_bytes;

    for (;;) {
        const u64 old = load_element(target->bytes, size);
        const u64 replacement = updated(form, target->space, old, operand, second);

        if (replacement == old)
            return old;
        batch->has_stored = true;
        if (target->space == SPACE_SHARED) {
            memcpy(target->bytes, &replacement, size);
            return old;
        }
        if (replace_element(target->bytes, size, old, replacement))
            return old;
    }
}

/* Counters and histograms. Lanes in a row that add to one word share one update. */
ALWAYS_INLINE void add_words(struct batch *batch, const struct op *op, const struct plan *plan,
                             bool is_shared)
{
    const struct view operands = view_of(batch, op->in[INPUT_DATA]);
    const struct pattern *pattern = plan->pattern;
    uint8_t *const bytes = plan->window->region.bytes + plan->start;
    u32 *word = NULL, sum = 0;

    for (u32 warp = 0; warp < WARPS; warp++) {
        const u32 *addends = view_warp(operands, offset_from_warp(warp), sizeof(u32));

        if (is_shared && batch->active.warps[warp] == UINT32_MAX && !pattern->is_contiguous) {
            const s32 *offsets = &pattern->offsets[(size_t)warp * WARP_SIZE];

            UNROLLED
            for (u32 lane = 0; lane < WARP_SIZE; lane++)
                *(u32 *)(bytes + offsets[lane]) += addends[lane];
            continue;
        }
        for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1) {
            u32 *next =
                (u32 *)(bytes + pattern_offset(pattern, warp * WARP_SIZE + lowest_bit(rest)));

            if (is_shared) {
                *next += addends[lowest_bit(rest)];
                continue;
            }
            if (next != word && sum)
                __atomic_fetch_add(word, sum, __ATOMIC_SEQ_CST);
            sum = (next == word ? sum : 0) + addends[lowest_bit(rest)];
            word = next;
        }
    }
    if (sum)
        __atomic_fetch_add(word, sum, __ATOMIC_SEQ_CST);
    batch->has_stored = true;
}

static void update_lanes(struct batch *batch, const struct op *op, const struct target *targets)
{
    const struct memory_form *form = &op->memory;
    const bool is_wide = form->element_bytes == 8;
    const struct view operands = view_of(batch, op->in[INPUT_DATA]);
    const struct view seconds = view_of(batch, op->in[INPUT_DATA + 1]);
    void *results = op->output_count ? register_vary(batch, op->out[0], is_wide) : NULL;

    FOR_EACH_LANE (lane, &batch->active) {
        u64 old = 0;

        if (targets[lane].bytes)
            old = update(batch, form, &targets[lane], view_lane(operands, is_wide, lane),
                         view_lane(seconds, is_wide, lane));
        if (results)
            lane_write(results, is_wide, lane, old);
    }
}

const struct op *atomic_apply(struct batch *batch, const struct op *op, const struct plan *plan)
{
    const struct memory_form *form = &op->memory;
    struct target targets[LANES];

    if (plan && !op->output_count && form->combiner == COMBINE_ADD &&
        form->number <= NUMBER_SIGNED && form->element_bytes == sizeof(u32)) {
        if (plan->window->space == SPACE_SHARED)
            add_words(batch, op, plan, true);
        else
            add_words(batch, op, plan, false);
        return op + 1;
    }
    if (plan) {
        uint8_t *const bytes = plan->window->region.bytes + plan->start;

        FOR_EACH_LANE (lane, &batch->active)
            targets[lane] =
                (struct target){bytes + pattern_offset(plan->pattern, lane), plan->window->space};
    } else if (!access_locate_lanes(batch, op, targets)) {
        return NULL;
    }
    update_lanes(batch, op, targets);
    return op + 1;
}

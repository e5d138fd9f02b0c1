/* Each thread's call frames, and the registers that it saves around recursive calls. */
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"

/* For each thread, whatever the launch allows. */
enum { MAX_FRAMES_BYTES = 1 << 20, MAX_SAVED_BYTES = 512 << 10 };

static const struct op *fail_to_grow(struct batch *batch, const struct op *op, u32 lane)
{
    return batch_fail(batch, op, lane, fail_no_memory(),
                      "the host has no memory for a deeper stack");
}

static const struct op *overflow(struct batch *batch, const struct op *op, u32 lane, u32 limit)
{
    return batch_fail(batch, op, lane, STATUS_STACK_OVERFLOW,
                      "stack overflow: calls need more than the limit of %u bytes", limit);
}

/* The input is the new top of the stack. */
const struct op *run_grow_stack(struct batch *batch, const struct op *op)
{
    const u32 allowance = batch->worker->run->launch->stack_bytes;
    const u64 limit = min_u64((u64)batch->kernel->info.local_bytes + allowance, MAX_FRAMES_BYTES);
    const struct view tops = view_of(batch, op->in[0]);

    FOR_EACH_LANE (lane, &batch->active) {
        const u64 top = round_up(view_lane(tops, false, lane), sizeof(u32));

        if (top > limit)
            return overflow(batch, op, lane,
                            limit < MAX_FRAMES_BYTES ? allowance : MAX_FRAMES_BYTES);
        if (top > batch->local_bytes) {
            if (!memory_reserve(&batch->local, &batch->local_capacity, top * LANES))
                return fail_to_grow(batch, op, lane);
            batch->local_bytes = (u32)top;
        }
        if (!tops.varying)
            break;
    }
    return op + 1;
}

static u32 *saved_word(const struct batch *batch, u32 lane)
{
    return (u32 *)batch->saved + (size_t)batch->saved_words[lane] * LANES + lane;
}

const struct op *run_push(struct batch *batch, const struct op *op)
{
    batch->has_saved = true;
    FOR_EACH_LANE (lane, &batch->active) {
        const u64 bits = input_lane(batch, op, 0, lane);
        const size_t needed = ((size_t)batch->saved_words[lane] + 2) * LANES * sizeof(u32);

        if (needed > (size_t)MAX_SAVED_BYTES * LANES)
            return overflow(batch, op, lane, MAX_SAVED_BYTES);
        if (needed > batch->saved_capacity &&
            !memory_reserve(&batch->saved, &batch->saved_capacity, needed))
            return fail_to_grow(batch, op, lane);
        for (u32 word = 0; word <= input_is_wide(op, 0); word++) {
            *saved_word(batch, lane) = (u32)(bits >> 32 * word);
            batch->saved_words[lane]++;
        }
    }
    return op + 1;
}

const struct op *run_pop(struct batch *batch, const struct op *op)
{
    void *results = register_vary(batch, op->out[0], op->wide_outputs);

    FOR_EACH_LANE (lane, &batch->active) {
        u64 bits = 0;

        for (u32 word = 0; word <= op->wide_outputs; word++) {
            batch->saved_words[lane]--;
            bits = bits << 32 | *saved_word(batch, lane);
        }
        lane_write(results, op->wide_outputs, lane, bits);
    }
    return op + 1;
}

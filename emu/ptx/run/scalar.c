/* Operations that run one lane at a time, or once for the whole batch. */
#include "ptx/code/lane_float.h"
#include "ptx/code/libm.h"
#include "ptx/run/handlers.h"
#include "ptx/run/schedule.h"

#include <fenv.h>
#include <stdatomic.h>

/* Time is counted in steps, so that it is the same on every run. */
enum { CLOCKS_PER_STEP = 16 };

const struct op *run_scalar(struct batch *batch, const struct op *op)
{
    struct view views[MAX_INPUTS];
    u64 in[MAX_INPUTS] = {0};
    u32 varying = 0;

    for (u32 i = 0; i < op->input_count; i++) {
        views[i] = view_of(batch, op->in[i]);
        if (views[i].varying)
            varying |= 1U << i;
        else
            in[i] = view_lane(views[i], input_is_wide(op, i), 0);
    }
    if (!varying) {
        register_set(batch, op->out[0], op->wide_outputs, op->scalar.function(in, op->scalar.mode));
        return op + 1;
    }

    void *results = register_vary(batch, op->out[0], op->wide_outputs);

    for (u32 warp = 0; warp < WARPS; warp++) {
        for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1) {
            const u32 lane = warp * WARP_SIZE + lowest_bit(rest);

            for (u32 inputs = varying; inputs; inputs &= inputs - 1) {
                const u32 i = lowest_bit(inputs);

                in[i] = view_lane(views[i], input_is_wide(op, i), lane);
            }
            lane_write(results, op->wide_outputs, lane, op->scalar.function(in, op->scalar.mode));
        }
    }
    return op + 1;
}

/* A maths function of one float or double: common enough to call with nothing in between. */
const struct op *run_math(struct batch *batch, const struct op *op)
{
    const struct view view = view_of(batch, op->in[0]);

    if (!view.varying)
        return run_scalar(batch, op);

    void (*const function)(void) = libm_functions[op->scalar.mode].address;
    void *results = register_vary(batch, op->out[0], op->wide_outputs);

    for (u32 warp = 0; warp < WARPS; warp++) {
        for (u32 rest = batch->active.warps[warp]; rest; rest &= rest - 1) {
            const u32 lane = warp * WARP_SIZE + lowest_bit(rest);

            if (op->wide_outputs)
                ((f64 *)results)[lane] =
                    ((f64(*)(f64))function)(((const f64 *)view.rows)[WARP_SIZE + lane]);
            else
                ((f32 *)results)[lane] = canonical_f32(
                    ((f32(*)(f32))function)(((const f32 *)view.rows)[WARP_SIZE + lane]));
        }
    }
    return op + 1;
}

/* jn and yn recur through every order up to the one asked for, which can take seconds. */
const struct op *run_bessel(struct batch *batch, const struct op *op)
{
    enum { ORDERS_IN_A_STEP = 8 };
    u64 orders = 0;

    FOR_EACH_LANE (lane, &batch->active)
        orders += (u64)llabs((s32)input_lane(batch, op, 0, lane));
    return batch_spend(batch, op, orders / ORDERS_IN_A_STEP) ? run_scalar(batch, op) : NULL;
}

const struct op *run_rounding(struct batch *batch UNUSED, const struct op *op)
{
    static const int modes[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                [ROUND_ZERO] = FE_TOWARDZERO,
                                [ROUND_DOWN] = FE_DOWNWARD,
                                [ROUND_UP] = FE_UPWARD};

    fesetround(modes[op->mode]);
    return op + 1;
}

const struct op *run_clock(struct batch *batch, const struct op *op)
{
    register_set(batch, op->out[0], true, ++batch->steps * CLOCKS_PER_STEP);
    return op + 1;
}

const struct op *run_fence(struct batch *batch UNUSED, const struct op *op)
{
    /* An exchange orders as a fence does, and ThreadSanitizer understands it. */
    static _Atomic u32 order;

    atomic_exchange(&order, 0);
    return op + 1;
}

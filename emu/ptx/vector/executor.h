/* The executor's inner loop. Each file beside this one compiles it for one kind of CPU. */
#pragma once

#include "ptx/run/handlers.h"
#include "ptx/vector/arithmetic.h"
#include "ptx/vector/builds.h"
#include "ptx/vector/control.h"
#include "ptx/vector/memory.h"

static handler run_position;

#define HANDLER_OF_LANE_OP(name, ...) run_##name,
#define HANDLER_OF(name) run_##name,

/* clang-format off */
static handler *const handlers[OPCODE_COUNT] = {
    LANE_OPS(HANDLER_OF_LANE_OP, HANDLER_OF_LANE_OP, HANDLER_OF_LANE_OP, HANDLER_OF_LANE_OP)
    PURE_OPS(HANDLER_OF) EFFECT_OPS(HANDLER_OF)
};
/* clang-format on */

/* Gives a register's active lanes their new values, and leaves the others as they were. */
ALWAYS_INLINE void merge(struct batch *batch, u32 row, struct view fresh, bool is_wide)
{
    const struct view old = view_of(batch, row);
    const size_t size = is_wide ? sizeof(u64) : sizeof(u32);

    if (!old.varying && !fresh.varying &&
        view_lane(old, is_wide, 0) == view_lane(fresh, is_wide, 0))
        return;

    uint8_t *lanes = register_vary(batch, row, is_wide);

    for (u32 warp = 0; !old.varying && warp < batch->warp_count; warp++)
        warp_blend(lanes + size * warp * WARP_SIZE, old.rows, UINT32_MAX, is_wide);
    FOR_EACH_WARP (warp, batch->active_warps) {
        const size_t offset = offset_from_warp(warp);

        warp_blend(lanes + size * warp * WARP_SIZE, view_warp(fresh, offset, size),
                   batch->active.warps[warp], is_wide);
    }
}

ALWAYS_INLINE void merge_output(struct batch *batch, const struct op *op, u32 output, u32 from)
{
    if (op->wide_outputs)
        merge(batch, op->out[output], view_of(batch, from), true);
    else
        merge(batch, op->out[output], view_of(batch, from), false);
}

/* Handlers write whole warps. Where waiting threads need the old values, they write to scratch. */
static const struct op *run_sparing_inactive_lanes(struct batch *batch, const struct op *op)
{
    if (op->code == OP_move32 || op->code == OP_move64) {
        merge_output(batch, op, 0, op->in[0]);
        return op + 1;
    }

    struct op redirected[2];

    redirected[0] = *op;
    for (u32 i = 0; i < MAX_OUTPUTS; i++)
        redirected[0].out[i] = SCRATCH_ROW + i * 2 * REGISTER_ROWS;

    const struct op *next = handlers[op->code](batch, redirected);

    if (next != redirected + 1)
        return next;
    for (u32 i = 0; i < op->output_count; i++)
        merge_output(batch, op, i, redirected[0].out[i]);
    return op + 1;
}

static void run_batch(struct batch *batch)
{
    for (const struct op *op = batch_resume(batch); op;) {
        if (__builtin_expect(op >= batch->stop, false))
            op = batch_yield(batch, op->pc);
        else if (__builtin_expect((op->writes & batch->kept) != 0, false))
            op = run_sparing_inactive_lanes(batch, op);
        else
            op = handlers[op->code](batch, op);
    }
}

/* blockIdx * blockDim + threadIdx, on the axis that is the mode. */
static const struct op *run_position(struct batch *batch, const struct op *op)
{
    const struct worker *worker = batch->worker;
    const u32 axis = op->mode;

    if (!worker->run->tiling.uses_tiles)
        return run_multiply_add32(batch, op);
    if (worker->tile.extent[axis] == 1) {
        register_set(batch, op->out[0], false, worker->tile.corner[axis]);
        return op + 1;
    }

    const vector *steps = (const vector *)worker->run->tiling.patterns[axis].steps;
    const u32 corner = (u32)worker->tile.corner[axis];
    vector *positions = register_vary(batch, op->out[0], false);

    UNROLLED
    for (u32 i = 0; i < LANES / VECTOR_LANES; i++)
        positions[i] = steps[i] + corner;
    return op + 1;
}

static void place_tile(struct batch *batch, u32 axis, const struct axis_pattern *pattern,
                       u32 block_size, u32 block, u32 thread)
{
    vector *blocks = register_vary(batch, special_row(SPECIAL_BLOCK, axis), false);
    vector *threads = register_vary(batch, special_row(SPECIAL_THREAD, axis), false);

    for (u32 i = 0; i < LANES / VECTOR_LANES; i++) {
        const vector sum = ((const vector *)pattern->threads)[i] + thread;
        const vector carries = (vector)(sum >= block_size);

        threads[i] = sum - (carries & block_size);
        blocks[i] = ((const vector *)pattern->blocks)[i] + block - carries;
    }
}

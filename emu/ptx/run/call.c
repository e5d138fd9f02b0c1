/* Calls and returns, whose targets may be in registers. */
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"
#include "ptx/run/schedule.h"

const struct op *run_return_address(struct batch *batch, const struct op *op)
{
    register_set(batch, op->out[0], false, op->pc + 2); /* past the call that follows */
    return op + 1;
}

const struct op *run_call(struct batch *batch, const struct op *op)
{
    /* Recursion can go on for long with no loop, and a call may lead forward. */
    batch->steps++;
    if (batch->steps >= batch->checkpoint)
        return batch_check_progress(batch, op, op->branch.target);
    return batch->ops + op->branch.target;
}

static u32 entry_at(const struct ptx_kernel *kernel, u64 address)
{
    const u64 number = address / FUNCTION_SPACING - 1;

    return address % FUNCTION_SPACING || number >= kernel->entry_count ? NO_ENTRY
                                                                       : kernel->entries[number];
}

/* Sends each lane to the place that its input names, one place at a time. */
static const struct op *scatter(struct batch *batch, const struct op *op)
{
    const struct view places = view_of(batch, op->in[0]);
    const bool is_wide = input_is_wide(op, 0);

    for (;;) {
        const u32 first = first_active_lane(batch);
        const u64 place = view_lane(places, is_wide, first);
        const u32 pc = op->code == OP_return ? (u32)place : entry_at(batch->kernel, place);
        struct lanes same = batch->active;

        if (pc >= batch->kernel->op_count)
            return batch_fail(batch, op, first, STATUS_ILLEGAL_INSTRUCTION,
                              "call to 0x%llx, which is not a function of the type called",
                              (unsigned long long)place);
        if (places.varying) {
            FOR_EACH_LANE (lane, &batch->active) {
                if (view_lane(places, is_wide, lane) != place)
                    same.warps[lane / WARP_SIZE] &= ~(1U << lane % WARP_SIZE);
            }
        }
        if (lanes_within(&batch->active, &same)) {
            if (++batch->steps >= batch->checkpoint)
                return batch_check_progress(batch, op, pc);
            return batch->ops + pc;
        }
        batch_leave_behind(batch, &same, pc);
    }
}

const struct op *run_call_indirect(struct batch *batch, const struct op *op)
{
    return scatter(batch, op);
}

const struct op *run_return(struct batch *batch, const struct op *op)
{
    return scatter(batch, op);
}

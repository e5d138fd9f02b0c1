/*
 * Checked access to memory. The vector code gives one verdict for a whole batch where it can, and
 * leaves every other case, including every fault, to the lane-by-lane functions here.
 */
#pragma once

#include "ptx/run/window.h"

enum { LOCAL_WORD_STRIDE = LANES * sizeof(u32) };

/* Where the accesses of a batch go, once all are known to be good. */
struct plan {
    const struct window *window;
    struct pattern *pattern;
    u64 start; /* the place in the window that the pattern's offsets count from */
};

/* Where one lane's access goes. */
struct target {
    uint8_t *bytes; /* NULL skips the access */
    enum space space;
};

ALWAYS_INLINE u32 access_bytes(const struct op *op)
{
    return (u32)op->memory.element_bytes * op->memory.element_count;
}

ALWAYS_INLINE enum ptx_access access_kind(const struct op *op)
{
    return op->code == OP_atomic ? PTX_READ_WRITE : op->code == OP_load ? PTX_READ : PTX_WRITE;
}

/* A narrow base makes a 32-bit address, which wraps. So does the x of a surface. */
ALWAYS_INLINE bool address_wraps(const struct op *op)
{
    return !input_is_wide(op, INPUT_BASE) || op->memory.space == SPACE_SURFACE;
}

ALWAYS_INLINE u64 lane_address(const struct batch *batch, const struct op *op, u32 lane)
{
    const struct memory_form *form = &op->memory;
    const u32 index = (u32)view_lane(view_of(batch, op->in[INPUT_INDEX]), false, lane);
    const u64 base = form->space == SPACE_SURFACE ? 0 : input_lane(batch, op, INPUT_BASE, lane);
    const u64 address =
        base + (form->signed_index ? (u64)(s32)index : index) * form->scale + (u64)form->offset;

    return address_wraps(op) ? (u32)address : address;
}

ALWAYS_INLINE uint8_t *local_bytes(const struct batch *batch, u32 lane, u64 offset)
{
    return batch->local + offset / sizeof(u32) * LOCAL_WORD_STRIDE + lane * sizeof(u32) +
           offset % sizeof(u32);
}

void plan_observe(struct batch *batch, const struct op *op, const struct plan *plan);

/* These return false once the launch has failed. */
bool access_locate_lanes(struct batch *batch, const struct op *op, struct target *targets);
bool access_read(struct batch *batch, const struct op *op, u32 lane, u64 address, u32 size,
                 u64 *bits);

handler access_load_lanes, access_store_lanes;

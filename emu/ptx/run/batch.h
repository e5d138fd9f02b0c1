/* A batch: up to LANES threads that run each operation together, and their registers. */
#pragma once

#include "ptx/run/pattern.h"
#include "ptx/run/route.h"

/* Threads that wait at a pc while others run. */
struct group {
    struct lanes lanes;
    u32 pc;
};

struct batch {
    uint8_t *file;
    /* By a register's first row: 0 while all lanes agree, else -1, or -2 - n with pattern n. */
    int8_t *varying;
    /* The registers that waiting threads need. A write to one must spare the inactive lanes. */
    u64 kept;
    const struct op *ops;
    const struct op *stop;         /* where the first runnable group waits */
    u32 active_warps, whole_warps; /* a bit for each warp with some, or all, of its lanes active */
    struct lanes active;

    u64 steps, checkpoint;
    bool has_polled, has_stored; /* since the last backward jump */
    u32 polls, idle_polls;

    struct worker *worker;
    const struct ptx_kernel *kernel;
    u32 warp_count;
    struct lanes alive, blocked;
    struct lanes spinning, at_barrier[BARRIER_IDS];
    u32 group_count;
    struct group groups[LANES]; /* by falling pc */

    /* What threads bring to a warp operation that they reach apart, and what they find there. */
    struct lanes meeting;  /* waiting for other members */
    struct lanes attended; /* those who came to the last meeting */
    struct lanes met;      /* those of them who have yet to take their results */
    u32 members[WARPS];
    u64 offered[LANES], delivered[LANES];

    /* Local memory and saved registers hold word 0 of every lane, then word 1, and so on. */
    uint8_t *local;
    u32 local_bytes, filled_local_bytes; /* of each lane */
    size_t local_capacity, file_capacity, saved_capacity;
    uint8_t *saved;
    bool has_saved;
    u32 saved_words[LANES];

    struct pattern patterns[ACCESS_SLOTS];
    uintptr_t last_accesses[ACCESS_SLOTS];
    struct known_route routes[KNOWN_ROUTES];
};

/* Returns the next operation, or NULL when the batch has nothing left that it can run. */
typedef const struct op *handler(struct batch *batch, const struct op *op);

ALWAYS_INLINE size_t offset_from_warp(u32 warp)
{
    return ((size_t)warp + 1) * ROW_BYTES;
}

ALWAYS_INLINE u32 first_active_lane(const struct batch *batch)
{
    const u32 warp = lowest_bit(batch->active_warps);

    return warp * WARP_SIZE + lowest_bit(batch->active.warps[warp]);
}

ALWAYS_INLINE u32 last_active_lane(const struct batch *batch)
{
    const u32 warp = 31 - (u32)__builtin_clz(batch->active_warps);

    return warp * WARP_SIZE + 31 - (u32)__builtin_clz(batch->active.warps[warp]);
}

/* ---- Registers ---- */

/* A register as it was when viewed: writing an output does not disturb a view of its inputs. */
struct view {
    const uint8_t *rows;
    size_t varying; /* zero, or a mask that lets the offsets of rows through */
};

ALWAYS_INLINE uint8_t *register_rows(const struct batch *batch, u32 row)
{
    return batch->file + (size_t)row * ROW_BYTES;
}

ALWAYS_INLINE struct view view_of(const struct batch *batch, u32 row)
{
    return (struct view){register_rows(batch, row), (size_t)(ptrdiff_t)batch->varying[row]};
}

/* One warp's values, each of `size` bytes. */
ALWAYS_INLINE const void *view_warp(struct view view, size_t offset, size_t size)
{
    return __builtin_assume_aligned(view.rows + (offset & view.varying) * (size / sizeof(u32)),
                                    VECTOR_ALIGNMENT);
}

ALWAYS_INLINE u64 view_lane(struct view view, bool is_wide, u32 lane)
{
    const size_t index = view.varying ? WARP_SIZE + lane : 0;

    return is_wide ? ((const u64 *)view.rows)[index] : ((const u32 *)view.rows)[index];
}

ALWAYS_INLINE bool input_is_wide(const struct op *op, u32 input)
{
    return op->wide_inputs >> input & 1;
}

ALWAYS_INLINE u64 input_lane(const struct batch *batch, const struct op *op, u32 input, u32 lane)
{
    return view_lane(view_of(batch, op->in[input]), input_is_wide(op, input), lane);
}

/* Makes a register varying, and returns the values of all its lanes for the caller to write. */
ALWAYS_INLINE void *register_vary(struct batch *batch, u32 row, bool is_wide)
{
    batch->varying[row] = -1;
    return __builtin_assume_aligned(register_rows(batch, row + 1 + is_wide), VECTOR_ALIGNMENT);
}

ALWAYS_INLINE void lane_write(void *lanes, bool is_wide, u32 lane, u64 bits)
{
    if (is_wide)
        ((u64 *)lanes)[lane] = bits;
    else
        ((u32 *)lanes)[lane] = (u32)bits;
}

ALWAYS_INLINE void register_set(struct batch *batch, u32 row, bool is_wide, u64 bits)
{
    void *lanes = __builtin_assume_aligned(register_rows(batch, row), VECTOR_ALIGNMENT);

    batch->varying[row] = 0;
    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        lane_write(lanes, is_wide, lane, bits);
}

ALWAYS_INLINE u32 special_row(enum special special, u32 axis)
{
    return (special + axis) * REGISTER_ROWS;
}

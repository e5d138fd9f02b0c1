/* A handler for each lane operation. Inputs that all lanes share are worked out only once. */
#pragma once

#include "ptx/code/lane_float.h"
#include "ptx/vector/vector.h"

#define VIEW(name, input) const struct view name = view_of(batch, op->in[input])
#define SHARED(view, type) *(const type *)view.rows
#define EACH(view, type) ((const type *)view_warp(view, offset, sizeof(type)))[lane]

#define LANE_HANDLER(name, result, views, any_varying, shared, each)                              \
    static const struct op *run_##name(struct batch *batch, const struct op *op)                  \
    {                                                                                             \
        views;                                                                                    \
        uint8_t *rows = register_rows(batch, op->out[0]);                                         \
                                                                                                  \
        if (!(any_varying)) {                                                                     \
            const result value = lane_##name shared;                                              \
                                                                                                  \
            batch->varying[op->out[0]] = 0;                                                       \
            FOR_WARP_LANES (lane)                                                                 \
                ((result *)__builtin_assume_aligned(rows, VECTOR_ALIGNMENT))[lane] = value;       \
            return op + 1;                                                                        \
        }                                                                                         \
        batch->varying[op->out[0]] = -1;                                                          \
        for (size_t i = 0, count = batch->active_count; i < count; i++) {                         \
            const size_t offset = batch->active_offsets[i];                                       \
            result *results =                                                                     \
                __builtin_assume_aligned(rows + offset * (sizeof(result) / 4), VECTOR_ALIGNMENT); \
                                                                                                  \
            FOR_WARP_LANES (lane)                                                                 \
                results[lane] = lane_##name each;                                                 \
        }                                                                                         \
        return op + 1;                                                                            \
    }

#define LANE_HANDLER_1(name, result, A) \
    LANE_HANDLER(name, result, VIEW(a, 0), a.varying, (SHARED(a, A)), (EACH(a, A)))
#define LANE_HANDLER_2(name, result, A, B)                                    \
    LANE_HANDLER(name, result, VIEW(a, 0); VIEW(b, 1), a.varying | b.varying, \
                                           (SHARED(a, A), SHARED(b, B)), (EACH(a, A), EACH(b, B)))
#define LANE_HANDLER_3(name, result, A, B, C)                   \
    LANE_HANDLER(name, result, VIEW(a, 0); VIEW(b, 1);          \
                 VIEW(c, 2), a.varying | b.varying | c.varying, \
                 (SHARED(a, A), SHARED(b, B), SHARED(c, C)), (EACH(a, A), EACH(b, B), EACH(c, C)))
#define LANE_HANDLER_4(name, result, A, B, C, D)                            \
    LANE_HANDLER(name, result, VIEW(a, 0); VIEW(b, 1); VIEW(c, 2);          \
                 VIEW(d, 3), a.varying | b.varying | c.varying | d.varying, \
                 (SHARED(a, A), SHARED(b, B), SHARED(c, C), SHARED(d, D)),  \
                 (EACH(a, A), EACH(b, B), EACH(c, C), EACH(d, D)))

LANE_OPS(LANE_HANDLER_1, LANE_HANDLER_2, LANE_HANDLER_3, LANE_HANDLER_4)

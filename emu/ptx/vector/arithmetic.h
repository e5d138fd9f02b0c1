/* A handler for each lane operation. Inputs that all lanes share are worked out only once. */
#pragma once

#include "ptx/code/lane_float.h"
#include "ptx/vector/vector.h"

typedef f64 double_vector __attribute__((vector_size(sizeof(vector))));

ALWAYS_INLINE bool warp_has_nan(const double_vector *numbers)
{
    double_vector sum = numbers[0];

    /* Infinities may also add up to a NaN, which only costs time. */
#pragma GCC unroll 16
    for (u32 i = 1; i < 2 * WARP_VECTORS; i++)
        sum += numbers[i];
    return vector_any(~(vector)(sum <= INFINITY));
}

#define VIEW(name, input) const struct view name = view_of(batch, op->in[input])
#define SHARED(view, type) *(const type *)view.rows
#define EACH(view, type) ((const type *)view_warp(view, offset, sizeof(type)))[lane]

#define SIMPLE_WARP(name, each) \
    FOR_WARP_LANES (lane)       \
    results[lane] = lane_##name each

#define DOUBLE_WARP(name, each)                                                \
    _Alignas(VECTOR_ALIGNMENT) f64 tried[WARP_SIZE];                           \
                                                                               \
    FOR_WARP_LANES (lane)                                                      \
        tried[lane] = host_##name each;                                        \
    if (__builtin_expect(warp_has_nan((const double_vector *)tried), false)) { \
        SIMPLE_WARP(name, each);                                               \
    } else                                                                     \
        warp_blend(results, tried, UINT32_MAX, true)

#define LANE_HANDLER(WARP, name, result, views, any_varying, shared, each)                        \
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
        FOR_EACH_WARP (warp, batch->active_warps) {                                               \
            const size_t offset = offset_from_warp(warp);                                         \
            result *results =                                                                     \
                __builtin_assume_aligned(rows + offset * (sizeof(result) / 4), VECTOR_ALIGNMENT); \
                                                                                                  \
            WARP(name, each);                                                                     \
        }                                                                                         \
        return op + 1;                                                                            \
    }

#define HANDLER_1(WARP, name, result, A) \
    LANE_HANDLER(WARP, name, result, VIEW(a, 0), a.varying, (SHARED(a, A)), (EACH(a, A)))
#define HANDLER_2(WARP, name, result, A, B)                                         \
    LANE_HANDLER(WARP, name, result, VIEW(a, 0); VIEW(b, 1), a.varying | b.varying, \
                                                 (SHARED(a, A), SHARED(b, B)),      \
                                                 (EACH(a, A), EACH(b, B)))
#define HANDLER_3(WARP, name, result, A, B, C)                  \
    LANE_HANDLER(WARP, name, result, VIEW(a, 0); VIEW(b, 1);    \
                 VIEW(c, 2), a.varying | b.varying | c.varying, \
                 (SHARED(a, A), SHARED(b, B), SHARED(c, C)), (EACH(a, A), EACH(b, B), EACH(c, C)))
#define HANDLER_4(WARP, name, result, A, B, C, D)                           \
    LANE_HANDLER(WARP, name, result, VIEW(a, 0); VIEW(b, 1); VIEW(c, 2);    \
                 VIEW(d, 3), a.varying | b.varying | c.varying | d.varying, \
                 (SHARED(a, A), SHARED(b, B), SHARED(c, C), SHARED(d, D)),  \
                 (EACH(a, A), EACH(b, B), EACH(c, C), EACH(d, D)))

#define SIMPLE_1(...) HANDLER_1(SIMPLE_WARP, __VA_ARGS__)
#define SIMPLE_2(...) HANDLER_2(SIMPLE_WARP, __VA_ARGS__)
#define SIMPLE_3(...) HANDLER_3(SIMPLE_WARP, __VA_ARGS__)
#define SIMPLE_4(...) HANDLER_4(SIMPLE_WARP, __VA_ARGS__)
#define DOUBLE_1(...) HANDLER_1(DOUBLE_WARP, __VA_ARGS__)
#define DOUBLE_2(...) HANDLER_2(DOUBLE_WARP, __VA_ARGS__)
#define DOUBLE_3(...) HANDLER_3(DOUBLE_WARP, __VA_ARGS__)

SIMPLE_LANE_OPS(SIMPLE_1, SIMPLE_2, SIMPLE_3, SIMPLE_4)
DOUBLE_LANE_OPS(DOUBLE_1, DOUBLE_2, DOUBLE_3)

/* A handler for each lane operation. Inputs that all lanes share are worked out only once. */
#pragma once

#include "ptx/code/lane_float.h"
#include "ptx/vector/vector.h"

typedef f64 double_vector __attribute__((vector_size(sizeof(vector))));

ALWAYS_INLINE bool warp_has_nan(const double_vector *numbers)
{
    double_vector sum = numbers[0];

    /* Infinities may also add up to a NaN, which only costs time. */
    UNROLLED
    for (u32 i = 1; i < 2 * WARP_VECTORS; i++)
        sum += numbers[i];
    return vector_any(~(vector)(sum <= INFINITY));
}

/* An input as one copy of a handler's loop sees it. Loads are what limits these loops. */
struct input {
    const uint8_t *lanes; /* of the warp at hand */
    size_t step;
    bool is_shared; /* so that the copy keeps it in a CPU register */
};

/* For a copy that has to take whatever comes. */
enum { ANY_INPUTS = 1 << MAX_INPUTS };

ALWAYS_INLINE struct input input_of(struct view view, u32 index, u32 varying, size_t size)
{
    const size_t mask = varying == ANY_INPUTS ? view.varying : -(size_t)(varying >> index & 1);

    return (struct input){view.rows, (ROW_BYTES & mask) * (size / sizeof(u32)),
                          varying != ANY_INPUTS && !mask};
}

ALWAYS_INLINE u32 varying_inputs(const struct batch *batch, const struct op *op, u32 count)
{
    u32 varying = 0;

    UNROLLED
    for (u32 i = 0; i < count; i++)
        varying |= (u32)(batch->varying[op->in[i]] != 0) << i;
    return varying;
}

#define OPEN(name, index, type)                                                                \
    struct input name = input_of(view_of(batch, op->in[index]), index, varying, sizeof(type)); \
    const type name##_shared = *(const type *)name.lanes;
#define ADVANCE(name, index, type) name.lanes += name.step;
#define SHARED(name, index, type) name##_shared
#define EACH(name, index, type)    \
    name.is_shared ? name##_shared \
                   : ((const type *)__builtin_assume_aligned(name.lanes, VECTOR_ALIGNMENT))[lane]

#define SIMPLE_WARP(name, ...) \
    FOR_WARP_LANES (lane)      \
    results[lane] = lane_##name(__VA_ARGS__)

#define DOUBLE_WARP(name, ...)                                                 \
    _Alignas(VECTOR_ALIGNMENT) f64 tried[WARP_SIZE];                           \
                                                                               \
    FOR_WARP_LANES (lane)                                                      \
        tried[lane] = host_##name(__VA_ARGS__);                                \
    if (__builtin_expect(warp_has_nan((const double_vector *)tried), false)) { \
        SIMPLE_WARP(name, __VA_ARGS__);                                        \
    } else                                                                     \
        warp_blend(results, tried, UINT32_MAX, true)

/* The widest variants get a copy of the loop for each set of varying inputs that is common. */
#define COPY(name, set) VECTOR_LANES > 4 && varying == (set) ? name##_for(batch, op, set):
#define ANY_COPY(name) name##_for(batch, op, ANY_INPUTS)
#define COPIES_1(name) name##_for(batch, op, 1)
#define COPIES_2(name) \
    COPY(name, 1) COPY(name, 2) name##_for(batch, op, VECTOR_LANES > 4 ? 3 : ANY_INPUTS)
#define COPIES_3(name) COPY(name, 1) COPY(name, 3) COPY(name, 5) COPY(name, 6) ANY_COPY(name)
#define COPIES_4(name) ANY_COPY(name)

#define LANE_HANDLER(WARP, name, result, count, INPUTS, LISTED, ...)                      \
    ALWAYS_INLINE const struct op *name##_for(struct batch *batch, const struct op *op,   \
                                              u32 varying)                                \
    {                                                                                     \
        INPUTS(OPEN, __VA_ARGS__)                                                         \
        result *results =                                                                 \
            __builtin_assume_aligned(register_rows(batch, op->out[0]), VECTOR_ALIGNMENT); \
        u32 warps = batch->active_warps;                                                  \
                                                                                          \
        batch->varying[op->out[0]] = varying ? -1 : 0;                                    \
        if (!varying) {                                                                   \
            const result value = lane_##name(LISTED(SHARED, __VA_ARGS__));                \
                                                                                          \
            FOR_WARP_LANES (lane)                                                         \
                results[lane] = value;                                                    \
            return op + 1;                                                                \
        }                                                                                 \
        do {                                                                              \
            results += WARP_SIZE;                                                         \
            INPUTS(ADVANCE, __VA_ARGS__)                                                  \
            if (__builtin_expect(warps & 1, true)) {                                      \
                WARP(name, LISTED(EACH, __VA_ARGS__));                                    \
            }                                                                             \
        } while (warps >>= 1);                                                            \
        return op + 1;                                                                    \
    }                                                                                     \
                                                                                          \
    static const struct op *run_##name(struct batch *batch, const struct op *op)          \
    {                                                                                     \
        const u32 varying = varying_inputs(batch, op, count);                             \
                                                                                          \
        return varying ? (COPIES_##count(name)) : name##_for(batch, op, 0);               \
    }

#define INPUTS_1(X, A) X(a, 0, A)
#define INPUTS_2(X, A, B) X(a, 0, A) X(b, 1, B)
#define INPUTS_3(X, A, B, C) X(a, 0, A) X(b, 1, B) X(c, 2, C)
#define INPUTS_4(X, A, B, C, D) X(a, 0, A) X(b, 1, B) X(c, 2, C) X(d, 3, D)
#define LISTED_1(X, A) X(a, 0, A)
#define LISTED_2(X, A, B) X(a, 0, A), X(b, 1, B)
#define LISTED_3(X, A, B, C) X(a, 0, A), X(b, 1, B), X(c, 2, C)
#define LISTED_4(X, A, B, C, D) X(a, 0, A), X(b, 1, B), X(c, 2, C), X(d, 3, D)
#define HANDLER(WARP, count, name, result, ...) \
    LANE_HANDLER(WARP, name, result, count, INPUTS_##count, LISTED_##count, __VA_ARGS__)

#define SIMPLE_1(...) HANDLER(SIMPLE_WARP, 1, __VA_ARGS__)
#define SIMPLE_2(...) HANDLER(SIMPLE_WARP, 2, __VA_ARGS__)
#define SIMPLE_3(...) HANDLER(SIMPLE_WARP, 3, __VA_ARGS__)
#define SIMPLE_4(...) HANDLER(SIMPLE_WARP, 4, __VA_ARGS__)
#define DOUBLE_1(...) HANDLER(DOUBLE_WARP, 1, __VA_ARGS__)
#define DOUBLE_2(...) HANDLER(DOUBLE_WARP, 2, __VA_ARGS__)
#define DOUBLE_3(...) HANDLER(DOUBLE_WARP, 3, __VA_ARGS__)

SIMPLE_LANE_OPS(SIMPLE_1, SIMPLE_2, SIMPLE_3, SIMPLE_4)
DOUBLE_LANE_OPS(DOUBLE_1, DOUBLE_2, DOUBLE_3)

/* __vadd4 and its family: the same operation on each byte or half of a word. */
#pragma once

#include "common.h"

namespace __cuemu
{

/* A relation is the set of outcomes for which it holds: 1 for less, 2 for equal, 4 for greater. */
enum lane_operation {
    lane_lt = 1,
    lane_eq = 2,
    lane_le = 3,
    lane_gt = 4,
    lane_ne = 5,
    lane_ge = 6,
    lane_add,
    lane_sub,
    lane_hadd,
    lane_avg,
    lane_absdiff,
    lane_max,
    lane_min,
};

/* What becomes of each lane's result. */
enum lane_ending { lane_wrap, lane_saturate, lane_negate, lane_sum };

CUEMU_FORMULA(int, lane_compute, (lane_operation operation, int a, int b),
              operation == lane_add       ? a + b
              : operation == lane_sub     ? a - b
              : operation == lane_hadd    ? (a + b) >> 1
              : operation == lane_avg     ? (a + b + (a + b >= 0)) >> 1
              : operation == lane_absdiff ? (a < b ? b - a : a - b)
              : operation == lane_max     ? (a < b ? b : a)
              : operation == lane_min     ? (a < b ? a : b)
                                          : operation >> ((a >= b) + (a > b)) & 1)

template <class Lane>
CUEMU_DEVICE unsigned lanes_map(lane_operation operation, lane_ending ending, unsigned a,
                                unsigned b)
{
    const int bits = 8 * sizeof(Lane), span = 1 << bits;
    const int lowest = Lane(-1) < 0 ? -span / 2 : 0, highest = lowest + span - 1;
    unsigned result = 0;

    for (int shift = 0; shift < 32; shift += bits) {
        int value = lane_compute(operation, Lane(a >> shift), Lane(b >> shift));

        if (ending == lane_saturate)
            value = value < lowest ? lowest : value > highest ? highest : value;
        if (ending == lane_negate)
            value = -value;
        result += ending == lane_sum ? value : (unsigned)(value & (span - 1)) << shift;
    }
    return result;
}

} // namespace __cuemu

#define CUEMU_LANES(name, lane, operation, ending) \
    CUEMU_FORMULA(                                 \
        unsigned, name, (unsigned a, unsigned b),  \
        __cuemu::lanes_map<lane>(__cuemu::lane_##operation, __cuemu::lane_##ending, a, b))

#define CUEMU_PACKED(name, sign, operation, ending)          \
    CUEMU_LANES(__v##name##2, sign short, operation, ending) \
    CUEMU_LANES(__v##name##4, sign char, operation, ending)

#define CUEMU_BOTH_SIGNS(name, operation, ending)    \
    CUEMU_PACKED(name##s, signed, operation, ending) \
    CUEMU_PACKED(name##u, unsigned, operation, ending)

#define CUEMU_EQUALITY(relation)                            \
    CUEMU_PACKED(cmp##relation, unsigned, relation, negate) \
    CUEMU_PACKED(set##relation, unsigned, relation, wrap)

#define CUEMU_ORDERING(relation)                      \
    CUEMU_BOTH_SIGNS(cmp##relation, relation, negate) \
    CUEMU_BOTH_SIGNS(set##relation, relation, wrap)

#define CUEMU_FROM_ZERO(name, operation, ending)                                            \
    CUEMU_FORMULA(                                                                          \
        unsigned, __v##name##2, (unsigned a),                                               \
        __cuemu::lanes_map<short>(__cuemu::lane_##operation, __cuemu::lane_##ending, 0, a)) \
    CUEMU_FORMULA(                                                                          \
        unsigned, __v##name##4, (unsigned a),                                               \
        __cuemu::lanes_map<signed char>(__cuemu::lane_##operation, __cuemu::lane_##ending, 0, a))

CUEMU_PACKED(add, unsigned, add, wrap)
CUEMU_PACKED(sub, unsigned, sub, wrap)
CUEMU_PACKED(addss, signed, add, saturate)
CUEMU_PACKED(addus, unsigned, add, saturate)
CUEMU_PACKED(subss, signed, sub, saturate)
CUEMU_PACKED(subus, unsigned, sub, saturate)
CUEMU_PACKED(haddu, unsigned, hadd, wrap)
CUEMU_BOTH_SIGNS(avg, avg, wrap)
CUEMU_BOTH_SIGNS(absdiff, absdiff, wrap)
CUEMU_BOTH_SIGNS(sad, absdiff, sum)
CUEMU_BOTH_SIGNS(max, max, wrap)
CUEMU_BOTH_SIGNS(min, min, wrap)
CUEMU_EQUALITY(eq)
CUEMU_EQUALITY(ne)
CUEMU_ORDERING(lt)
CUEMU_ORDERING(le)
CUEMU_ORDERING(gt)
CUEMU_ORDERING(ge)
CUEMU_FROM_ZERO(neg, sub, wrap)
CUEMU_FROM_ZERO(negss, sub, saturate)
CUEMU_FROM_ZERO(abs, absdiff, wrap)
CUEMU_FROM_ZERO(absss, absdiff, saturate)

#undef CUEMU_LANES
#undef CUEMU_PACKED
#undef CUEMU_BOTH_SIGNS
#undef CUEMU_EQUALITY
#undef CUEMU_ORDERING
#undef CUEMU_FROM_ZERO

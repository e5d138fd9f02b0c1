/* The arithmetic of atomics and warp reductions. */
#include "ptx/code/lane_float.h"
#include "ptx/code/scalar.h"

static u32 combine_small(enum combiner combiner, enum small_format format, u32 old, u32 operand)
{
    const f64 a = f64_from_small_float(old, format), b = f64_from_small_float(operand, format);
    const f64 result = combiner == COMBINE_ADD   ? a + b
                       : combiner == COMBINE_MIN ? lane_min_f64(a, b)
                                                 : lane_max_f64(a, b);

    return small_float_from_f64(result, format, ROUND_NEAREST);
}

u64 combine(enum combiner combiner, enum number_kind number, unsigned bytes, u64 old, u64 operand)
{
    if (number == NUMBER_FLOAT && bytes == 8)
        return bits_from_f64(lane_add_f64(f64_from_bits(old), f64_from_bits(operand)));
    if (number == NUMBER_FLOAT)
        return bits_from_f32(lane_add_f32(f32_from_bits((u32)old), f32_from_bits((u32)operand)));
    if (number == NUMBER_HALF || number == NUMBER_BFLOAT) {
        const enum small_format format = number == NUMBER_HALF ? FORMAT_F16 : FORMAT_BF16;

        return combine_small(combiner, format, old & 0xffff, operand & 0xffff) |
               combine_small(combiner, format, (u32)old >> 16, (u32)operand >> 16) << 16;
    }

    const bool is_less = number == NUMBER_SIGNED
                             ? sign_extend(old, bytes * 8) < sign_extend(operand, bytes * 8)
                             : old < operand;

    switch (combiner) {
    case COMBINE_ADD:
        return old + operand;
    case COMBINE_MIN:
        return is_less ? old : operand;
    case COMBINE_MAX:
        return is_less ? operand : old;
    case COMBINE_AND:
        return old & operand;
    case COMBINE_OR:
        return old | operand;
    case COMBINE_XOR:
        return old ^ operand;
    case COMBINE_INCREMENT:
        return is_less ? old + 1 : 0;
    case COMBINE_DECREMENT:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        return operand;
    }
}

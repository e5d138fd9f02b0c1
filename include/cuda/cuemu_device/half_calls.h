/* What only device code can do with __half and __half2. Part of cuda_fp16.h. */
#pragma once

#include "../cuemu_cxx/half_pair.h"

CUEMU_INSTRUCTION_3(__cuemu_half_fma, "fma.rn.f16", u16, u16)

#define CUEMU_FUSED(suffix, ...)                                                       \
    CUEMU_FORMULA(__half, __hfma##suffix, (__half a, __half b, __half c), __VA_ARGS__) \
    CUEMU_FORMULA(__half2, __hfma2##suffix, (__half2 a, __half2 b, __half2 c),         \
                  __half2(__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)))

CUEMU_FUSED(, __ushort_as_half(__cuemu_half_fma(__half_as_ushort(a), __half_as_ushort(b),
                                                __half_as_ushort(c))))
CUEMU_FUSED(_sat, __cuemu::half_saturate(__hfma(a, b, c)))
CUEMU_FUSED(_relu, __hmax_nan(__hfma(a, b, c), CUDART_ZERO_FP16))

#define CUEMU_HALF_MATH(name, function)                                                 \
    CUEMU_FORMULA(__half, h##name, (__half a), __float2half(function(__half2float(a)))) \
    CUEMU_FORMULA(__half2, h2##name, (__half2 a), __half2(h##name(a.x), h##name(a.y)))

CUEMU_HALF_MATH(ceil, ceilf)
CUEMU_HALF_MATH(floor, floorf)
CUEMU_HALF_MATH(rint, rintf)
CUEMU_HALF_MATH(trunc, truncf)
CUEMU_HALF_MATH(sqrt, __fsqrt_rn)
CUEMU_HALF_MATH(rsqrt, __frsqrt_rn)
CUEMU_HALF_MATH(rcp, __frcp_rn)
/* Not sinf and its like, which -use_fast_math would make too coarse. */
CUEMU_HALF_MATH(sin, __nv_sinf)
CUEMU_HALF_MATH(cos, __nv_cosf)
CUEMU_HALF_MATH(tanh, __nv_tanhf)
CUEMU_HALF_MATH(exp, __nv_expf)
CUEMU_HALF_MATH(exp2, __nv_exp2f)
CUEMU_HALF_MATH(exp10, __nv_exp10f)
CUEMU_HALF_MATH(log, __nv_logf)
CUEMU_HALF_MATH(log2, __nv_log2f)
CUEMU_HALF_MATH(log10, __nv_log10f)

CUEMU_SHUFFLES(__half)
CUEMU_SHUFFLES(__half2)

#define CUEMU_HALF_ATOMIC(type, word, suffix)                                  \
    CUEMU_DEVICE type atomicAdd(type *address, type value)                     \
    {                                                                          \
        CUEMU_TYPE_##word bits = __cuemu::bits_cast<CUEMU_TYPE_##word>(value); \
        asm volatile("atom.add.noftz." suffix " %0, [%1], %0;"                 \
                     : "+" CUEMU_REGISTER_##word(bits)                         \
                     : "l"(address)                                            \
                     : "memory");                                              \
        return __cuemu::bits_cast<type>(bits);                                 \
    }

CUEMU_HALF_ATOMIC(__half, u16, "f16")
CUEMU_HALF_ATOMIC(__half2, u32, "f16x2")

#undef CUEMU_FUSED
#undef CUEMU_HALF_MATH
#undef CUEMU_HALF_ATOMIC

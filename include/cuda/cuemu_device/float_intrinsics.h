/* Arithmetic with a stated rounding, the fast approximations, and conversions. */
#pragma once

#include "common.h"

#define CUEMU_ROUNDED(suffix, mode)                                                         \
    CUEMU_INSTRUCTION_2(__fadd_##suffix, "add" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_2(__fsub_##suffix, "sub" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_2(__fmul_##suffix, "mul" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_2(__fdiv_##suffix, "div" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_3(__fmaf_##suffix, "fma" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_3(__fmaf_ieee_##suffix, "fma" mode ".f32", f32, f32)                  \
    CUEMU_INSTRUCTION_1(__frcp_##suffix, "rcp" mode CUEMU_FTZ ".f32", f32, f32)             \
    CUEMU_INSTRUCTION_1(__fsqrt_##suffix, "sqrt" mode CUEMU_FTZ ".f32", f32, f32)           \
    CUEMU_INSTRUCTION_2(__dadd_##suffix, "add" mode ".f64", f64, f64)                       \
    CUEMU_INSTRUCTION_2(__dsub_##suffix, "sub" mode ".f64", f64, f64)                       \
    CUEMU_INSTRUCTION_2(__dmul_##suffix, "mul" mode ".f64", f64, f64)                       \
    CUEMU_INSTRUCTION_2(__ddiv_##suffix, "div" mode ".f64", f64, f64)                       \
    CUEMU_INSTRUCTION_3(__fma_##suffix, "fma" mode ".f64", f64, f64)                        \
    CUEMU_INSTRUCTION_1(__drcp_##suffix, "rcp" mode ".f64", f64, f64)                       \
    CUEMU_INSTRUCTION_1(__dsqrt_##suffix, "sqrt" mode ".f64", f64, f64)                     \
    CUEMU_INSTRUCTION_1(__double2float_##suffix, "cvt" mode CUEMU_FTZ ".f32.f64", f32, f64) \
    CUEMU_CONVERSIONS(suffix, mode, int, s32)                                               \
    CUEMU_CONVERSIONS(suffix, mode, uint, u32)                                              \
    CUEMU_CONVERSIONS(suffix, mode, ll, s64)                                                \
    CUEMU_CONVERSIONS(suffix, mode, ull, u64)

#define CUEMU_CONVERSIONS(suffix, mode, name, type)                                           \
    CUEMU_INSTRUCTION_1(__float2##name##_##suffix, "cvt" mode "i" CUEMU_FTZ "." #type ".f32", \
                        type, f32)                                                            \
    CUEMU_INSTRUCTION_1(__double2##name##_##suffix, "cvt" mode "i." #type ".f64", type, f64)  \
    CUEMU_INSTRUCTION_1(__##name##2float_##suffix, "cvt" mode ".f32." #type, f32, type)       \
    CUEMU_INSTRUCTION_1(__##name##2double_##suffix, "cvt" mode ".f64." #type, f64, type)

CUEMU_ROUNDED(rn, ".rn")
CUEMU_ROUNDED(rz, ".rz")
CUEMU_ROUNDED(ru, ".rp")
CUEMU_ROUNDED(rd, ".rm")

#undef CUEMU_ROUNDED
#undef CUEMU_CONVERSIONS

CUEMU_FORMULA(float, __frsqrt_rn, (float x), __double2float_rn(__drcp_rn(__dsqrt_rn(x))))

CUEMU_INSTRUCTION_1(__saturatef, "cvt" CUEMU_FTZ ".sat.f32.f32", f32, f32)
CUEMU_INSTRUCTION_2(__fdividef, "div.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_INSTRUCTION_1(__sinf, "sin.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_INSTRUCTION_1(__cosf, "cos.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_INSTRUCTION_1(__tanhf, "tanh.approx.f32", f32, f32)
CUEMU_INSTRUCTION_1(__log2f, "lg2.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_INSTRUCTION_1(__cuemu_exp2f, "ex2.approx" CUEMU_FTZ ".f32", f32, f32)

CUEMU_FORMULA(float, __tanf, (float x), __fdividef(__sinf(x), __cosf(x)))
CUEMU_FORMULA(float, __expf, (float x), __cuemu_exp2f(x * 1.44269504f))
CUEMU_FORMULA(float, __exp10f, (float x), __cuemu_exp2f(x * 3.32192809f))
CUEMU_FORMULA(float, __logf, (float x), __log2f(x) * 0.693147181f)
CUEMU_FORMULA(float, __log10f, (float x), __log2f(x) * 0.301029996f)
CUEMU_FORMULA(float, __powf, (float x, float y), __cuemu_exp2f(y *__log2f(x)))

CUEMU_DEVICE void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

CUEMU_FORMULA(int, __float_as_int, (float x), __builtin_bit_cast(int, x))
CUEMU_FORMULA(unsigned, __float_as_uint, (float x), __builtin_bit_cast(unsigned, x))
CUEMU_FORMULA(float, __int_as_float, (int x), __builtin_bit_cast(float, x))
CUEMU_FORMULA(float, __uint_as_float, (unsigned x), __builtin_bit_cast(float, x))
CUEMU_FORMULA(long long, __double_as_longlong, (double x), __builtin_bit_cast(long long, x))
CUEMU_FORMULA(double, __longlong_as_double, (long long x), __builtin_bit_cast(double, x))
CUEMU_FORMULA(int, __double2hiint, (double x), (int)(__double_as_longlong(x) >> 32))
CUEMU_FORMULA(int, __double2loint, (double x), (int)__double_as_longlong(x))
CUEMU_FORMULA(double, __hiloint2double, (int high, int low),
              __builtin_bit_cast(double, (unsigned long long)high << 32 | (unsigned)low))

/* Names from before CUDA 12 */

#define CUEMU_OLD_NAME(type, name, argument, intrinsic) \
    template <class = void> CUEMU_FORMULA(type, name, (argument x), intrinsic(x))

#define CUEMU_OLD_CONVERSION(type, name, argument, usual_mode)               \
    template <class = void>                                                  \
    CUEMU_FORMULA(type, name, (argument x, cudaRoundMode mode = usual_mode), \
                  mode == cudaRoundNearest  ? __##name##_rn(x)               \
                  : mode == cudaRoundPosInf ? __##name##_ru(x)               \
                  : mode == cudaRoundMinInf ? __##name##_rd(x)               \
                                            : __##name##_rz(x))

CUEMU_OLD_NAME(float, saturate, float, __saturatef)
CUEMU_OLD_NAME(int, float_as_int, float, __float_as_int)
CUEMU_OLD_NAME(float, int_as_float, int, __int_as_float)
CUEMU_OLD_CONVERSION(int, float2int, float, cudaRoundZero)
CUEMU_OLD_CONVERSION(unsigned, float2uint, float, cudaRoundZero)
CUEMU_OLD_CONVERSION(float, int2float, int, cudaRoundNearest)
CUEMU_OLD_CONVERSION(float, uint2float, unsigned, cudaRoundNearest)

#undef CUEMU_OLD_NAME
#undef CUEMU_OLD_CONVERSION

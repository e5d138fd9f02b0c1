/*
 * The C and C++ mathematical functions, for device code. What PTX has no instruction for becomes a
 * call of __nv_NAME, which the simulated GPU answers with the host's libm.
 */
#pragma once

#include "float_intrinsics.h"

namespace __cuemu
{
template <class Argument, class Result>
struct for_integer : only_if<__is_integral(Argument), Result> {
};
} // namespace __cuemu

/* The C++ overloads that follow from NAMEf and NAME. libstdc++'s own would call host built-ins. */
#define CUEMU_OVERLOADS_1(single, twice, name)                                       \
    CUEMU_FORMULA(single, name, (float x), name##f(x))                               \
    template <class Integer>                                                         \
    CUEMU_DEVICE typename __cuemu::for_integer<Integer, twice>::type name(Integer x) \
    {                                                                                \
        return name((double)x);                                                      \
    }

#define CUEMU_MATH_1(name, single, twice)               \
    CUEMU_FORMULA(float, name##f, (float x), single(x)) \
    CUEMU_FORMULA(double, name, (double x), twice(x))   \
    CUEMU_OVERLOADS_1(float, double, name)

#define CUEMU_MATH_2(name, single, twice)                           \
    CUEMU_FORMULA(float, name##f, (float x, float y), single(x, y)) \
    CUEMU_FORMULA(double, name, (double x, double y), twice(x, y))  \
    CUEMU_FORMULA(float, name, (float x, float y), name##f(x, y))

#define CUEMU_LIBM(type, name, parameters) \
    extern "C" __device__ type __nv_##name parameters __attribute__((const));

#define CUEMU_BUILT_IN_1(name) CUEMU_MATH_1(name, __builtin_##name##f, __builtin_##name)
#define CUEMU_BUILT_IN_2(name) CUEMU_MATH_2(name, __builtin_##name##f, __builtin_##name)

#define CUEMU_LIBM_1_WITH(name, single) \
    CUEMU_LIBM(float, name##f, (float)) \
    CUEMU_LIBM(double, name, (double))  \
    CUEMU_MATH_1(name, single, __nv_##name)

#define CUEMU_LIBM_2_WITH(name, single)        \
    CUEMU_LIBM(float, name##f, (float, float)) \
    CUEMU_LIBM(double, name, (double, double)) \
    CUEMU_MATH_2(name, single, __nv_##name)

#define CUEMU_LIBM_1(name) CUEMU_LIBM_1_WITH(name, __nv_##name##f)
#define CUEMU_LIBM_2(name) CUEMU_LIBM_2_WITH(name, __nv_##name##f)

#ifdef __USE_FAST_MATH__
#define CUEMU_FAST_1(name) CUEMU_LIBM_1_WITH(name, __##name##f)
CUEMU_LIBM_2_WITH(pow, __powf)
#else
#define CUEMU_FAST_1(name) CUEMU_LIBM_1(name)
CUEMU_LIBM_2(pow)
#endif

CUEMU_FAST_1(sin)
CUEMU_FAST_1(cos)
CUEMU_FAST_1(tan)
CUEMU_FAST_1(tanh)
CUEMU_FAST_1(exp)
CUEMU_FAST_1(exp10)
CUEMU_FAST_1(log)
CUEMU_FAST_1(log2)
CUEMU_FAST_1(log10)

CUEMU_LIBM_1_WITH(exp2, __cuemu_exp2f)
CUEMU_LIBM_1(asin)
CUEMU_LIBM_1(acos)
CUEMU_LIBM_1(atan)
CUEMU_LIBM_1(sinh)
CUEMU_LIBM_1(cosh)
CUEMU_LIBM_1(asinh)
CUEMU_LIBM_1(acosh)
CUEMU_LIBM_1(atanh)
CUEMU_LIBM_1(expm1)
CUEMU_LIBM_1(log1p)
CUEMU_LIBM_1(logb)
CUEMU_LIBM_1(cbrt)
CUEMU_LIBM_1(erf)
CUEMU_LIBM_1(erfc)
CUEMU_LIBM_1(lgamma)
CUEMU_LIBM_1(tgamma)
CUEMU_LIBM_1(j0)
CUEMU_LIBM_1(j1)
CUEMU_LIBM_1(y0)
CUEMU_LIBM_1(y1)
CUEMU_LIBM_2(atan2)
CUEMU_LIBM_2(hypot)
CUEMU_LIBM_2(fmod)
CUEMU_LIBM_2(remainder)
CUEMU_LIBM_2(fdim)
CUEMU_LIBM_2(nextafter)

#ifdef __CUEMU_APPROXIMATE_SQUARE_ROOT__
CUEMU_INSTRUCTION_1(__cuemu_sqrtf, "sqrt.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_MATH_1(sqrt, __cuemu_sqrtf, __builtin_sqrt)
#else
CUEMU_BUILT_IN_1(sqrt)
#endif
CUEMU_BUILT_IN_1(fabs)
CUEMU_BUILT_IN_1(floor)
CUEMU_BUILT_IN_1(ceil)
CUEMU_BUILT_IN_1(trunc)
CUEMU_BUILT_IN_1(round)
CUEMU_BUILT_IN_1(rint)
CUEMU_BUILT_IN_1(nearbyint)
CUEMU_BUILT_IN_2(fmin)
CUEMU_BUILT_IN_2(fmax)
CUEMU_BUILT_IN_2(copysign)

CUEMU_FORMULA(float, fmaf, (float x, float y, float z), __builtin_fmaf(x, y, z))
CUEMU_FORMULA(float, fma, (float x, float y, float z), __builtin_fmaf(x, y, z))
CUEMU_FORMULA(double, fma, (double x, double y, double z), __builtin_fma(x, y, z))

#define CUEMU_TO_INTEGER(type, name, rounding)                          \
    CUEMU_FORMULA(type, name##f, (float x), __float2ll_rn(rounding(x))) \
    CUEMU_FORMULA(type, name, (double x), __double2ll_rn(rounding(x)))  \
    CUEMU_OVERLOADS_1(type, type, name)

CUEMU_TO_INTEGER(long, lrint, )
CUEMU_TO_INTEGER(long long, llrint, )
CUEMU_TO_INTEGER(long, lround, round)
CUEMU_TO_INTEGER(long long, llround, round)

CUEMU_LIBM(int, ilogb, (double))
CUEMU_LIBM(double, ldexp, (double, int))
CUEMU_LIBM(double, jn, (int, double))
CUEMU_LIBM(double, yn, (int, double))

/* CUDA documents these two cases, where C libraries differ. */
CUEMU_FORMULA(int, ilogb, (double x), x == 0 || x != x ? INT_MIN : __nv_ilogb(x))
CUEMU_FORMULA(int, ilogbf, (float x), ilogb((double)x))
CUEMU_OVERLOADS_1(int, int, ilogb)

CUEMU_FORMULA(double, jn, (int order, double x), order < 0 ? __builtin_nan("") : __nv_jn(order, x))
CUEMU_FORMULA(double, yn, (int order, double x), order < 0 ? __builtin_nan("") : __nv_yn(order, x))
CUEMU_FORMULA(float, jnf, (int order, float x), (float)jn(order, x))
CUEMU_FORMULA(float, ynf, (int order, float x), (float)yn(order, x))

#define CUEMU_SCALING(name, exponent_type)                                                         \
    CUEMU_FORMULA(double, name, (double x, exponent_type exponent),                                \
                  __nv_ldexp(x, exponent<-9999 ? -9999 : exponent> 9999 ? 9999 : (int)exponent))   \
    CUEMU_FORMULA(float, name##f, (float x, exponent_type exponent),                               \
                  (float)name((double)x, exponent))                                                \
    CUEMU_FORMULA(float, name, (float x, exponent_type exponent), name##f(x, exponent))            \
    template <class Integer>                                                                       \
    CUEMU_DEVICE typename __cuemu::for_integer<Integer, double>::type name(Integer x,              \
                                                                           exponent_type exponent) \
    {                                                                                              \
        return name((double)x, exponent);                                                          \
    }

CUEMU_SCALING(ldexp, int)
CUEMU_SCALING(scalbn, int)
CUEMU_SCALING(scalbln, long)

namespace __cuemu
{

template <class Real> CUEMU_DEVICE Real generic_frexp(Real x, int *exponent)
{
    *exponent = x == 0 || !__builtin_isfinite(x) ? 0 : ::ilogb(x) + 1;
    return ::ldexp(x, -*exponent);
}

template <class Real> CUEMU_DEVICE Real generic_modf(Real x, Real *whole)
{
    *whole = ::trunc(x);
    return ::copysign(__builtin_isinf(x) ? Real(0) : x - *whole, x);
}

/* Gives the three low bits of the quotient, the fewest that C allows. */
template <class Real> CUEMU_DEVICE Real generic_remquo(Real x, Real y, int *quotient)
{
    const double divisor = ::fabs((double)y), reduced = ::fmod(::fabs((double)x), 8 * divisor);
    const int low_bits =
        __double2int_rn(reduced / divisor - ::remainder(reduced, divisor) / divisor) & 7;

    *quotient = (x < 0) == (y < 0) ? low_bits : -low_bits;
    return ::remainder(x, y);
}

template <class Real> CUEMU_DEVICE void generic_sincos(Real x, Real *sine, Real *cosine)
{
    *sine = ::sin(x);
    *cosine = ::cos(x);
}

} // namespace __cuemu

#define CUEMU_WITH_POINTERS(real, suffix)                                                      \
    CUEMU_FORMULA(real, frexp##suffix, (real x, int *exponent),                                \
                  __cuemu::generic_frexp(x, exponent))                                         \
    CUEMU_FORMULA(real, modf##suffix, (real x, real * whole), __cuemu::generic_modf(x, whole)) \
    CUEMU_FORMULA(real, remquo##suffix, (real x, real y, int *quotient),                       \
                  __cuemu::generic_remquo(x, y, quotient))                                     \
    CUEMU_FORMULA(void, sincos##suffix, (real x, real * sine, real * cosine),                  \
                  __cuemu::generic_sincos(x, sine, cosine))

CUEMU_WITH_POINTERS(float, f)
CUEMU_WITH_POINTERS(float, )
CUEMU_WITH_POINTERS(double, )

CUEMU_FORMULA(float, nanf, (const char *), __builtin_nanf("0x3fffff"))
CUEMU_FORMULA(double, nan, (const char *), -__builtin_nan(""))

/* Through unsigned, so that the lowest value stays itself as it does on the GPU. */
#define CUEMU_ABS(type, name) \
    CUEMU_FORMULA(type, name, (type x), (type)(x < 0 ? -(unsigned type)x : (unsigned type)x))

CUEMU_ABS(int, abs)
CUEMU_ABS(long, abs)
CUEMU_ABS(long, labs)
CUEMU_ABS(long long, abs)
CUEMU_ABS(long long, llabs)
CUEMU_FORMULA(float, abs, (float x), fabsf(x))
CUEMU_FORMULA(double, abs, (double x), fabs(x))

#undef CUEMU_OVERLOADS_1
#undef CUEMU_MATH_1
#undef CUEMU_MATH_2
#undef CUEMU_LIBM
#undef CUEMU_BUILT_IN_1
#undef CUEMU_BUILT_IN_2
#undef CUEMU_LIBM_1_WITH
#undef CUEMU_LIBM_2_WITH
#undef CUEMU_LIBM_1
#undef CUEMU_LIBM_2
#undef CUEMU_FAST_1
#undef CUEMU_TO_INTEGER
#undef CUEMU_SCALING
#undef CUEMU_WITH_POINTERS
#undef CUEMU_ABS

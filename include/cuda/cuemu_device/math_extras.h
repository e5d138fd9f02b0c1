/* The mathematical functions that CUDA adds to C's. As with nvcc, host code has them too. */
#pragma once

#include "math_standard.h"

#define CUEMU_SHARED_FORMULA(type, name, parameters, ...) \
    CUEMU_ANYWHERE type name parameters                   \
    {                                                     \
        return __VA_ARGS__;                               \
    }

#define CUEMU_ORDER(type, prefix, first, second)                                            \
    CUEMU_SHARED_FORMULA(type, prefix##min, (first a, second b), (type)a < (type)b ? a : b) \
    CUEMU_SHARED_FORMULA(type, prefix##max, (first a, second b), (type)a > (type)b ? a : b)

#define CUEMU_INTEGER_ORDER(type)                              \
    CUEMU_ORDER(type, , type, type)                            \
    CUEMU_ORDER(unsigned type, , unsigned type, unsigned type) \
    CUEMU_ORDER(unsigned type, , type, unsigned type)          \
    CUEMU_ORDER(unsigned type, , unsigned type, type)

#define CUEMU_REAL_ORDER(type, first, second)                                    \
    CUEMU_SHARED_FORMULA(type, min, (first a, second b), fmin((type)a, (type)b)) \
    CUEMU_SHARED_FORMULA(type, max, (first a, second b), fmax((type)a, (type)b))

CUEMU_INTEGER_ORDER(int)
CUEMU_INTEGER_ORDER(long)
CUEMU_INTEGER_ORDER(long long)
CUEMU_ORDER(unsigned, u, unsigned, unsigned)
CUEMU_ORDER(long long, ll, long long, long long)
CUEMU_ORDER(unsigned long long, ull, unsigned long long, unsigned long long)
CUEMU_REAL_ORDER(float, float, float)
CUEMU_REAL_ORDER(double, double, double)
CUEMU_REAL_ORDER(double, float, double)
CUEMU_REAL_ORDER(double, double, float)

CUEMU_FORMULA(float, fdividef, (float x, float y), x / y)
CUEMU_FORMULA(double, fdivide, (double x, double y), x / y)

namespace __cuemu
{

constexpr double pi = 3.141592653589793, root_of_pi = 1.772453850905516;

CUEMU_INSTRUCTION_1(reciprocal_root, "rsqrt.approx" CUEMU_FTZ ".f32", f32, f32)
CUEMU_INSTRUCTION_1(reciprocal_root, "rsqrt.approx.f64", f64, f64)

static __host__ inline double reciprocal_root(double x)
{
    return 1 / sqrt(x);
}

static __host__ inline float reciprocal_root(float x)
{
    return (float)reciprocal_root((double)x);
}

/* sin(pi * x + quarter_turns * pi / 2). The reduction is exact, so multiples of 1/2 are too. */
CUEMU_ANYWHERE double turn_sine(double x, int quarter_turns)
{
    const double reduced = x - 2 * rint(x / 2), quarters = rint(2 * reduced);
    const double angle = (reduced - quarters / 2) * pi;
    const int quadrant = (quarters == quarters ? (int)quarters : 0) + quarter_turns;
    const double value = quadrant & 1 ? cos(angle) : sin(angle);

    if (value == 0)
        return quarter_turns ? 0.0 : copysign(0.0, x);
    return quadrant & 2 ? -value : value;
}

/* exp(x * x) * erfc(x) */
CUEMU_ANYWHERE double scaled_erfc(double x)
{
    const double square = x * x;

    if (x < -27)
        return __builtin_inf();
    if (x < 26)
        return exp(square) * erfc(x) * (1 + fma(x, x, -square));
    /* Here erfc underflows, and the asymptotic series has converged. */
    double sum = 1;
    for (int odd = 15; odd > 0; odd -= 2)
        sum = 1 - sum * odd / (2 * square);
    return sum / root_of_pi / x;
}

/* Newton's method, for |y| up to 1/2. */
CUEMU_ANYWHERE double central_erf_inverse(double y)
{
    double x = y * (root_of_pi / 2);

    for (int i = 0; i < 5 && y != 0; i++)
        x -= (erf(x) - y) * exp(x * x) * (root_of_pi / 2);
    return x;
}

/* Newton's method on the logarithm, which is nearly a parabola, for y up to 1/2. */
CUEMU_ANYWHERE double tail_erfc_inverse(double y)
{
    const double logarithm = log(y);
    double x = sqrt(-logarithm);

    for (int i = 0; i < 6 && y != 0; i++) {
        const double scaled = scaled_erfc(x);
        x += (log(scaled) - fma(x, x, logarithm)) * scaled * (root_of_pi / 2);
    }
    return x;
}

CUEMU_ANYWHERE double erfc_inverse(double y)
{
    if (y > 0.5 && y < 1.5)
        return central_erf_inverse(1 - y);
    return copysign(tail_erfc_inverse(y < 1 ? y : 2 - y), 1 - y);
}

/* Far in the tail, the rounding of x / sqrt(2) would be magnified; `error` makes up for it. */
CUEMU_ANYWHERE double normal_distribution(double x)
{
    const double high = -0.7071067811865476, low = 4.833646656726457e-17, scaled = x * high;
    const double error = fma(x, high, -scaled) + x * low;

    return erfc(scaled) / 2 * (scaled > 1 && scaled < 30 ? 1 - 2 * scaled * error : 1);
}

/* The power series, for order 0 or 1. Each `_error` is what rounding took from its namesake. */
CUEMU_ANYWHERE double modified_bessel(double x, int order)
{
    const double half = x / 2, square = half * half, square_error = fma(half, half, -square);
    double term = order ? half : 1, term_error = 0, sum = term, sum_error = 0;

    for (int k = 1; k == 1 || fabs(term) > fabs(sum) * 1e-18; k++) {
        const double divisor = k * (k + order), ratio = square / divisor, next = term * ratio;
        const double ratio_error = (fma(-ratio, divisor, square) + square_error) / divisor;

        term_error = fma(term, ratio, -next) + term * ratio_error + term_error * ratio;
        term = next;
        sum += term;
        sum_error += term_error;
    }
    return __builtin_isfinite(sum) && sum != 0 ? sum + sum_error : sum;
}

template <class Real> CUEMU_ANYWHERE double length(int count, const Real *coordinates)
{
    double result = 0;

    for (int i = 0; i < count; i++)
        result = hypot(result, (double)coordinates[i]);
    return result;
}

} // namespace __cuemu

CUEMU_SHARED_FORMULA(float, rsqrtf, (float x), __cuemu::reciprocal_root(x))
CUEMU_SHARED_FORMULA(float, rsqrt, (float x), __cuemu::reciprocal_root(x))
CUEMU_SHARED_FORMULA(double, rsqrt, (double x), __cuemu::reciprocal_root(x))

/* The float forms round the double one. */
#define CUEMU_EXTRA(name, ...)                                              \
    CUEMU_SHARED_FORMULA(double, name, (double x), __VA_ARGS__)             \
    CUEMU_SHARED_FORMULA(float, name##f, (float x), (float)name((double)x)) \
    CUEMU_SHARED_FORMULA(float, name, (float x), name##f(x))

CUEMU_EXTRA(rcbrt, 1 / cbrt(x))
CUEMU_EXTRA(sinpi, __cuemu::turn_sine(x, 0))
CUEMU_EXTRA(cospi, __cuemu::turn_sine(x, 1))
CUEMU_EXTRA(erfcx, __cuemu::scaled_erfc(x))
CUEMU_EXTRA(erfcinv, __cuemu::erfc_inverse(x))
CUEMU_EXTRA(erfinv, fabs(x) <= 0.5 ? __cuemu::central_erf_inverse(x)
                                   : copysign(__cuemu::tail_erfc_inverse(1 - fabs(x)), x))
CUEMU_EXTRA(normcdf, __cuemu::normal_distribution(x))
CUEMU_EXTRA(normcdfinv, 0 - 1.4142135623730951 * __cuemu::erfc_inverse(2 * x))
CUEMU_EXTRA(cyl_bessel_i0, __cuemu::modified_bessel(x, 0))
CUEMU_EXTRA(cyl_bessel_i1, __cuemu::modified_bessel(x, 1))

#define CUEMU_SINCOSPI(real, name)                             \
    CUEMU_ANYWHERE void name(real x, real *sine, real *cosine) \
    {                                                          \
        *sine = sinpi(x);                                      \
        *cosine = cospi(x);                                    \
    }

CUEMU_SINCOSPI(float, sincospif)
CUEMU_SINCOSPI(float, sincospi)
CUEMU_SINCOSPI(double, sincospi)

#define CUEMU_LENGTH(real, name, parameters, ...)              \
    CUEMU_FORMULA(real, name, parameters, (real)(__VA_ARGS__)) \
    CUEMU_FORMULA(real, r##name, parameters, (real)(1 / __VA_ARGS__))

#define CUEMU_LENGTHS(real, suffix)                                                                \
    CUEMU_FORMULA(real, rhypot##suffix, (real x, real y), (real)(1 / hypot((double)x, (double)y))) \
    CUEMU_LENGTH(real, norm3d##suffix, (real x, real y, real z),                                   \
                 hypot(hypot((double)x, (double)y), (double)z))                                    \
    CUEMU_LENGTH(real, norm4d##suffix, (real x, real y, real z, real w),                           \
                 hypot(hypot((double)x, (double)y), hypot((double)z, (double)w)))                  \
    CUEMU_LENGTH(real, norm##suffix, (int count, const real *coordinates),                         \
                 __cuemu::length(count, coordinates))

CUEMU_LENGTHS(float, f)
CUEMU_LENGTHS(double, )

/* Microsoft's library has the float names in std, and Windows programs use them. */
namespace std
{
using ::acosf, ::asinf, ::atan2f, ::atanf, ::ceilf, ::cosf, ::coshf, ::expf, ::fabsf, ::floorf,
    ::fmodf, ::frexpf, ::ldexpf, ::log10f, ::logf, ::modff, ::powf, ::sinf, ::sinhf, ::sqrtf,
    ::tanf, ::tanhf;
}

#undef CUEMU_SHARED_FORMULA
#undef CUEMU_ORDER
#undef CUEMU_INTEGER_ORDER
#undef CUEMU_REAL_ORDER
#undef CUEMU_EXTRA
#undef CUEMU_SINCOSPI
#undef CUEMU_LENGTH
#undef CUEMU_LENGTHS

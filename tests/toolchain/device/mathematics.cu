// Device mathematics against the host's long double libm.
#include "check.h"

#include <cmath>
#include <limits>
#include <math_constants.h>

typedef long double exact;

// The x at which a rising function gives y.
static exact inverse(exact (*function)(exact), exact y, exact low, exact high)
{
    if (!(y > function(-HUGE_VALL) && y < function(HUGE_VALL)))
        return y == function(HUGE_VALL) ? HUGE_VALL : y == function(-HUGE_VALL) ? -HUGE_VALL : NAN;
    if (y == function(0))
        return 0;
    for (int i = 0; i < 90; i++)
        (function((low + high) / 2) < y ? low : high) = (low + high) / 2;
    return low;
}

static exact normal(exact x)
{
    return erfcl(-x / sqrtl(2)) / 2;
}

static exact negated_erfc(exact x)
{
    return -erfcl(x);
}

static exact bessel(int order, exact x)
{
    return isfinite(x) ? (order && x < 0 ? -1 : 1) * std::cyl_bessel_il(order, fabsl(x))
           : order     ? x
                       : fabsl(x);
}

// F(name, lowest x, highest x, bound in last places, exact value). The nvcc build holds NVIDIA's
// functions to the same bounds. Ranges stay clear of the zeros near which theirs lose digits.
#define UNARY_FUNCTIONS(F)                                           \
    F(sin, -100, 100, 3, sinl(x))                                    \
    F(cos, -100, 100, 3, cosl(x))                                    \
    F(tan, -10, 10, 5, tanl(x))                                      \
    F(asin, -1, 1, 3, asinl(x))                                      \
    F(acos, -1, 1, 3, acosl(x))                                      \
    F(atan, -20, 20, 3, atanl(x))                                    \
    F(sinh, -20, 20, 4, sinhl(x))                                    \
    F(cosh, -20, 20, 3, coshl(x))                                    \
    F(tanh, -5, 5, 3, tanhl(x))                                      \
    F(asinh, -50, 50, 4, asinhl(x))                                  \
    F(acosh, 1, 50, 5, acoshl(x))                                    \
    F(atanh, -1, 1, 4, atanhl(x))                                    \
    F(exp, -80, 80, 3, expl(x))                                      \
    F(exp2, -100, 100, 3, exp2l(x))                                  \
    F(exp10, -30, 30, 3, exp10l(x))                                  \
    F(expm1, -2, 2, 2, expm1l(x))                                    \
    F(log, 0, 100, 2, logl(x))                                       \
    F(log2, 0, 100, 2, log2l(x))                                     \
    F(log10, 0, 100, 3, log10l(x))                                   \
    F(log1p, -1, 2, 2, log1pl(x))                                    \
    F(logb, -100, 100, 0, logbl(x))                                  \
    F(sqrt, 0, 100, 0, sqrtl(x))                                     \
    F(rsqrt, 0, 100, 3, 1 / sqrtl(x))                                \
    F(cbrt, -100, 100, 2, cbrtl(x))                                  \
    F(rcbrt, -100, 100, 2, 1 / cbrtl(x))                             \
    F(erf, -4, 4, 3, erfl(x))                                        \
    F(erfc, -4, 8, 6, erfcl(x))                                      \
    F(erfcx, -5, 60, 5, x == HUGE_VALL ? 0 : expl(x * x) * erfcl(x)) \
    F(erfinv, -1, 1, 6, inverse(erfl, x, -7, 7))                     \
    F(erfcinv, 0, 2, 7, inverse(negated_erfc, -x, -7, 30))           \
    F(normcdf, -12, 6, 6, normal(x))                                 \
    F(normcdfinv, 0, 1, 9, inverse(normal, x, -40, 9))               \
    F(lgamma, 3, 100, 7, lgammal(x))                                 \
    F(tgamma, 0, 30, 11, tgammal(x))                                 \
    F(j0, -2, 2, 10, j0l(x))                                         \
    F(j1, -3, 3, 10, j1l(x))                                         \
    F(y0, 1.5, 3, 10, y0l(x))                                        \
    F(y1, 0, 1.5, 10, y1l(x))                                        \
    F(cyl_bessel_i0, -30, 30, 7, bessel(0, x))                       \
    F(cyl_bessel_i1, -30, 30, 7, bessel(1, x))                       \
    F(sinpi, -9, 9, 3, sinl(acosl(-1) * remainderl(x, 2)))           \
    F(cospi, -9, 9, 3, cosl(acosl(-1) * remainderl(x, 2)))           \
    F(fabs, -9, 9, 0, fabsl(x))                                      \
    F(floor, -9, 9, 0, floorl(x))                                    \
    F(ceil, -9, 9, 0, ceill(x))                                      \
    F(trunc, -9, 9, 0, truncl(x))                                    \
    F(round, -9, 9, 0, roundl(x))                                    \
    F(rint, -9, 9, 0, rintl(x))                                      \
    F(nearbyint, -9, 9, 0, nearbyintl(x))

#define BINARY_FUNCTIONS(F)                    \
    F(pow, 0, 9, 5, powl(x, y))                \
    F(atan2, -9, 9, 4, atan2l(x, y))           \
    F(hypot, -9, 9, 4, hypotl(x, y))           \
    F(rhypot, -9, 9, 3, 1 / hypotl(x, y))      \
    F(fmod, -90, 90, 0, fmodl(x, y))           \
    F(remainder, -90, 90, 0, remainderl(x, y)) \
    F(fdim, -9, 9, 0, fdiml(x, y))             \
    F(fmin, -9, 9, 0, fminl(x, y))             \
    F(fmax, -9, 9, 0, fmaxl(x, y))             \
    F(copysign, -9, 9, 0, copysignl(x, y))

struct function {
    const char *name;
    double low, high;
    int bound;
    exact (*value)(exact x, exact y);
};

#define DESCRIBE(name, low, high, bound, ...) \
    {#name, low, high, bound, [](exact x, exact y) -> exact { return (void)y, __VA_ARGS__; }},
static const function functions[] = {UNARY_FUNCTIONS(DESCRIBE) BINARY_FUNCTIONS(DESCRIBE)};

#define NUMBER(name, ...) function_##name,
enum { UNARY_FUNCTIONS(NUMBER) BINARY_FUNCTIONS(NUMBER) FUNCTION_COUNT };

struct sample {
    double x, y, twice;
    float single;
};

static __global__ void evaluate(sample *samples)
{
    sample &mine = samples[blockIdx.x * blockDim.x + threadIdx.x];
    const double x = mine.x, y = mine.y;

    switch (blockIdx.x) {
#define CALL_UNARY(name, ...)            \
    case function_##name:                \
        mine.single = name##f((float)x); \
        mine.twice = name(x);            \
        break;
#define CALL_BINARY(name, ...)                     \
    case function_##name:                          \
        mine.single = name##f((float)x, (float)y); \
        mine.twice = name(x, y);                   \
        break;
        UNARY_FUNCTIONS(CALL_UNARY)
        BINARY_FUNCTIONS(CALL_BINARY)
    }
}

template <class Real>
static void result_check(const function &tested, const sample &input, Real actual)
{
    const Real expected = (Real)tested.value(input.x, input.y);
    const Real last_place =
        std::nextafter(std::fabs(expected), (Real)HUGE_VAL) - std::fabs(expected);
    const bool close = actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
                       std::fabs(actual - expected) <= tested.bound * last_place;

    check(close, __FILE__, __LINE__, "%s(%a, %a) in %zu bytes is %a, not %a", tested.name, input.x,
          input.y, sizeof(Real), (double)actual, (double)expected);
}

TEST(functions_are_within_their_bounds)
{
    const double edges[] = {0., -0., HUGE_VAL, -HUGE_VAL, NAN};
    const int each = 128, edge_count = sizeof(edges) / sizeof(edges[0]);
    sample *samples = test_array<sample>((size_t)FUNCTION_COUNT * each);

    for (int i = 0; i < FUNCTION_COUNT * each; i++) {
        const function &tested = functions[i / each];
        const int k = i % each;

        // Multiples of irrational numbers spread evenly, and miss the round values.
        samples[i].x =
            k < edge_count
                ? edges[k]
                : (float)(tested.low + (tested.high - tested.low) * fmod(k * CUDART_LNT, 1));
        samples[i].y = (float)(8 * fmod((k + 1) * CUDART_SQRT_TWO, 1) - 4);
    }
    evaluate<<<FUNCTION_COUNT, each>>>(samples);
    CHECK_CUDA(cudaDeviceSynchronize());
    for (int i = 0; i < FUNCTION_COUNT * each; i++) {
        result_check(functions[i / each], samples[i], samples[i].single);
        result_check(functions[i / each], samples[i], samples[i].twice);
    }
}

static __device__ bool near(double actual, double expected, double tolerance = 2e-6)
{
    return fabs(actual - expected) <= tolerance * fabs(expected);
}

KERNEL_TEST(functions_with_several_results_or_integer_ones, 1)
{
    int integer;
    float part, sine, cosine;
    double whole;
    const float sides[] = {opaque(1.f), 2, 2, 4, 12};

    SAME(frexpf(opaque(-12.f), &integer), -.75f);
    SAME(integer, 4);
    SAME(frexp(opaque(CUDART_MIN_DENORM), &integer), .5);
    SAME(integer, -1073);
    SAME(frexpf(opaque(0.f), &integer), 0.f);
    SAME(integer, 0);
    SAME(modff(opaque(-2.25f), &part), -.25f);
    SAME(part, -2.f);
    SAME(modf(opaque(-CUDART_INF), &whole), -0.);
    SAME(remquof(opaque(-29.f), 3, &integer), 1.f);
    SAME(integer % 8, -2);
    SAME(ldexpf(opaque(3.f), -150), 0x1p-148f);
    SAME(scalbln(opaque(1.), 1l << 40), CUDART_INF);
    SAME(ilogbf(opaque(0x1p-140f)), -140);
    SAME(ilogb(opaque(0.)), INT_MIN);
    SAME(lrintf(opaque(2.5f)), 2);
    SAME(llround(opaque(-2.5)), -3);
    SAME(roundf(opaque(0.49999997f)), 0.f);
    SAME(round(opaque(0.49999999999999994)), 0.);
    SAME(roundf(opaque(-0.25f)), -0.f);
    SAME(nextafterf(opaque(1.f), 2), 0x1.000002p0f);
    SAME(fmaf(opaque(3.f), 4, 5), 17.f);
    SAME(sinpif(opaque(-3.f)), -0.f);
    SAME(cospi(opaque(1.5)), 0.);
    sincosf(opaque(.5f), &sine, &cosine);
    SAME(near(sine, 0.479425539) && near(cosine, 0.877582562), true);
    sincospif(opaque(1 / 6.f), &sine, &cosine);
    SAME(near(sine, .5) && near(cosine, 0.866025404), true);
    SAME(near(norm3df(sides[0], 2, 2), 3) && near(rnorm4d(sides[0], 2, 2, 4), .2), true);
    SAME(near(normf(5, sides), 13) && near(norm3d(opaque(3e200), 4e200, 0), 5e200), true);
    SAME(near(jnf(2, opaque(1.f)), 0.114903485) && near(yn(2, opaque(1.)), -1.650682607), true);
    SAME(near(erfcinv(opaque(1e-300)), 26.209469960516124, 1e-15), true);
}

KERNEL_TEST(fast_approximations, 1)
{
    const float x = opaque(.75f);

    SAME(near(__sinf(x), 0.681638760) && near(__cosf(x), 0.731688869), true);
    SAME(near(__tanf(x), 0.931596460) && near(__fdividef(x, 3), .25), true);
    SAME(near(__expf(x), 2.117000017) && near(__exp10f(x), 5.623413252), true);
    SAME(near(__logf(x), -0.287682072) && near(__log10f(x), -0.124938737), true);
    SAME(near(__log2f(x), -0.415037499) && near(__powf(x, 3), 0.421875), true);
}

KERNEL_TEST(cxx_overloads_keep_their_types, 1)
{
    const float x = opaque(.5f);

    SAME(std::sin(x), sinf(x));
    SAME(sizeof(std::sin(x)) + sizeof(exp(x)) + sizeof(std::pow(x, x)) + sizeof(abs(x)), 16);
    SAME(std::abs(-x), .5f);
    SAME(std::fmod(x, .375f), .125f);
    SAME(std::sqrt(opaque(9)), 3.);
    SAME(near(std::log(opaque(2)), CUDART_LN2, 1e-15), true);
    SAME(near(pow(opaque(2), 10), 1024) && near(std::pow(x, 2), .25), true);
    SAME(isnan(opaque(CUDART_NAN_F)) && std::isinf(1 / (x - .5f)) && std::isfinite(x), true);
    SAME((bool)signbit(opaque(-0.)), true);
}

TEST(host_code_has_cudas_additions)
{
    CHECK(min(3, -4) == -4 && max(2.f, 1.f) == 2 && umin(1u, 2u) == 1);
    CHECK(rsqrtf(4) == .5f && sinpi(.5) == 1);
}

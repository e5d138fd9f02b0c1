#include "ptx/code/libm.h"

#include "ptx/code/lane_float.h"

/* lgamma itself writes a global, which workers must not share. */
static double log_gamma(double x)
{
    return lgamma_r(x, &(int){0});
}

static float log_gammaf(float x)
{
    return lgammaf_r(x, &(int){0});
}

#define BOTH_AS(name, function, single, twice)        \
    {#name "f", single, (void (*)(void))function##f}, \
    {                                                 \
#name, twice, (void (*)(void))function        \
    }
#define BOTH(name, single, twice) BOTH_AS(name, name, single, twice)
#define UNARY(name) BOTH(name, "ff", "dd")
#define BINARY(name) BOTH(name, "fff", "ddd")

/* clang-format off */
const struct libm_function libm_functions[] = {
    UNARY(acos), UNARY(acosh), UNARY(asin), UNARY(asinh), UNARY(atan), UNARY(atanh), UNARY(cbrt),
    UNARY(ceil), UNARY(cos), UNARY(cosh), UNARY(erf), UNARY(erfc), UNARY(exp), UNARY(exp10),
    UNARY(exp2), UNARY(expm1), UNARY(fabs), UNARY(floor), UNARY(j0), UNARY(j1), UNARY(log),
    UNARY(log10), UNARY(log1p), UNARY(log2), UNARY(logb), UNARY(nearbyint), UNARY(rint),
    UNARY(round), UNARY(sin), UNARY(sinh), UNARY(sqrt), UNARY(tan), UNARY(tanh), UNARY(tgamma),
    UNARY(trunc), UNARY(y0), UNARY(y1),
    BINARY(atan2), BINARY(copysign), BINARY(fdim), BINARY(fmax), BINARY(fmin), BINARY(fmod),
    BINARY(hypot), BINARY(nextafter), BINARY(pow), BINARY(remainder),
    BOTH_AS(lgamma, log_gamma, "ff", "dd"), BOTH(fma, "ffff", "dddd"),
    BOTH(ldexp, "ffi", "ddi"), BOTH(scalbn, "ffi", "ddi"),
    BOTH(jn, "fif", "did"), BOTH(yn, "fif", "did"),
    BOTH(ilogb, "if", "id"), BOTH(llrint, "lf", "ld"), BOTH(llround, "lf", "ld"),
};
/* clang-format on */

int libm_find(const char *name)
{
    static const char prefix[] = "__nv_";

    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return -1;
    for (int i = 0; i < (int)ARRAY_SIZE(libm_functions); i++) {
        if (strcmp(name + strlen(prefix), libm_functions[i].name) == 0)
            return i;
    }
    return -1;
}

static f32 call_f32(const struct libm_function *function, const u64 *in)
{
    const char *arguments = function->signature + 1;
    const f32 a = f32_from_bits((u32)in[0]), b = f32_from_bits((u32)in[1]);

    if (!arguments[1])
        return ((f32(*)(f32))function->address)(a);
    if (arguments[2])
        return ((f32(*)(f32, f32, f32))function->address)(a, b, f32_from_bits((u32)in[2]));
    if (arguments[0] == 'i')
        return ((f32(*)(int, f32))function->address)((int)in[0], b);
    if (arguments[1] == 'i')
        return ((f32(*)(f32, int))function->address)(a, (int)in[1]);
    return ((f32(*)(f32, f32))function->address)(a, b);
}

static f64 call_f64(const struct libm_function *function, const u64 *in)
{
    const char *arguments = function->signature + 1;
    const f64 a = f64_from_bits(in[0]), b = f64_from_bits(in[1]);

    if (!arguments[1])
        return ((f64(*)(f64))function->address)(a);
    if (arguments[2])
        return ((f64(*)(f64, f64, f64))function->address)(a, b, f64_from_bits(in[2]));
    if (arguments[0] == 'i')
        return ((f64(*)(int, f64))function->address)((int)in[0], b);
    if (arguments[1] == 'i')
        return ((f64(*)(f64, int))function->address)(a, (int)in[1]);
    return ((f64(*)(f64, f64))function->address)(a, b);
}

u64 scalar_libm(const u64 *in, u32 mode)
{
    const struct libm_function *function = &libm_functions[mode];
    const bool takes_f32 = function->signature[1] == 'f';
    const f32 single = f32_from_bits((u32)in[0]);
    const f64 twice = f64_from_bits(in[0]);

    switch (function->signature[0]) {
    case 'f':
        return bits_from_f32(canonical_f32(call_f32(function, in)));
    case 'd':
        return bits_from_f64(call_f64(function, in));
    case 'i':
        return (u64)(takes_f32 ? ((int (*)(f32))function->address)(single)
                               : ((int (*)(f64))function->address)(twice));
    default:
        return (u64)(takes_f32 ? ((long long (*)(f32))function->address)(single)
                               : ((long long (*)(f64))function->address)(twice));
    }
}

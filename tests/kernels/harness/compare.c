#include "compare.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VALUES_SHOWN = 6 };

static const struct number_layout {
    size_t bytes;
    int fraction_bits, exponent_bits;
} layouts[] = {
    [NUMBER_F16] = {2, 10, 5},  [NUMBER_BF16] = {2, 7, 8}, [NUMBER_F32] = {4, 23, 8},
    [NUMBER_F64] = {8, 52, 11}, [NUMBER_U8] = {1, 8, 0},
};

static uint64_t load(const uint8_t *bytes, size_t width)
{
    uint64_t value = 0;

    memcpy(&value, bytes, width);
    return value;
}

static double decode(const struct number_layout *layout, uint64_t bits, double *ulp)
{
    uint64_t one = 1ULL << layout->fraction_bits, fraction = bits & (one - 1);
    int top = (1 << layout->exponent_bits) - 1, exponent = (int)(bits / one) & top;
    double sign = bits >> (8 * layout->bytes - 1) ? -1 : 1;

    *ulp = 1;
    if (!layout->exponent_bits)
        return (double)bits;
    if (exponent == top)
        return fraction ? NAN : sign * INFINITY;
    *ulp = ldexp(1, (exponent ? exponent : 1) - top / 2 - layout->fraction_bits);
    return sign * (double)(exponent ? one + fraction : fraction) * *ulp;
}

static bool value_matches(const struct result *result, const uint8_t *got, const uint8_t *expected)
{
    const struct number_layout *layout = &layouts[result->bound.number];

    if (!memcmp(got, expected, result->width))
        return true;
    if (result->bound.number == NUMBER_BITS)
        return false;
    for (size_t at = 0; at < result->width; at += layout->bytes) {
        double ulp, a = decode(layout, load(got + at, layout->bytes), &ulp);
        double b = decode(layout, load(expected + at, layout->bytes), &ulp);

        if (!(a == b || (isnan(a) && isnan(b)) ||
              fabs(a - b) <= fmax(result->bound.ulps * ulp, result->bound.absolute)))
            return false;
    }
    return true;
}

bool result_matches(const struct result *result, const char *name, const uint8_t *expected)
{
    const uint8_t *got = result->values;
    size_t misses = 0;

    for (size_t i = 0; i < result->count; i++) {
        size_t at = i * result->width;

        if (value_matches(result, got + at, expected + at) || misses++ >= VALUES_SHOWN)
            continue;
        if (misses == 1)
            printf("FAIL %s%s\n", name, result->is_repeat ? " (repeat)" : "");
        printf("  [%zu] got %" PRIx64 ", recorded %" PRIx64, i, load(got + at, result->width),
               load(expected + at, result->width));
        if (result->print_inputs)
            result->print_inputs(result->context, i);
        printf("\n");
    }
    if (misses)
        printf("  %zu of %zu values differ\n", misses, result->count);
    return !misses;
}

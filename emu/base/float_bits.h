/* Views of floats as their bits, and back. */
#pragma once

#include <stdint.h>

union f32_bits {
    float number;
    uint32_t bits;
};

union f64_bits {
    double number;
    uint64_t bits;
};

/* Inlined even when unoptimised, and so compiled for each caller's instruction set. */
static inline __attribute__((always_inline)) uint32_t bits_from_f32(float number)
{
    return (union f32_bits){.number = number}.bits;
}

static inline __attribute__((always_inline)) float f32_from_bits(uint32_t bits)
{
    return (union f32_bits){.bits = bits}.number;
}

static inline __attribute__((always_inline)) uint64_t bits_from_f64(double number)
{
    return (union f64_bits){.number = number}.bits;
}

static inline __attribute__((always_inline)) double f64_from_bits(uint64_t bits)
{
    return (union f64_bits){.bits = bits}.number;
}

/* From texels to results: loading, conversion and blending. */
#pragma once

#include "texture/format.h"

#define SIGN_BIT 0x80000000U

/* Each lane's texel, as up to four words. */
struct texels {
    uint32_t words[MAX_TEXEL_BYTES / 4][STRIP_LANES];
};

/* One channel's weighted sum so far. Integer formats use only `integer`. */
struct sum {
    int32_t integer[STRIP_LANES];
    double real[STRIP_LANES];
    int32_t exponent[STRIP_LANES]; /* the largest seen, biased as a float's */
    float special[STRIP_LANES];    /* of the infinities, NaNs and zeros */
};

enum {
    SPECIAL_EXPONENT = 255,
    GUARD_BITS = 4,
    HALF_MIN_EXPONENT = FLOAT_BIAS - 14,
};

STEP void texels_load_sized(struct texels *restrict texels, const uintptr_t *addresses, size_t size)
{
    EACH_LANE {
        for (size_t word = 0; 4 * word < size; word++) {
            uint32_t value = 0;

            memcpy(&value, (const uint8_t *)addresses[lane] + 4 * word, size < 4 ? size : 4);
            texels->words[word][lane] = value;
        }
    }
}

/* A constant size makes each copy one instruction. */
STEP void texels_load(struct texels *texels, const struct plan *plan, const uintptr_t *addresses)
{
    if (plan->texel_bytes == 1)
        texels_load_sized(texels, addresses, 1);
    else if (plan->texel_bytes == 2)
        texels_load_sized(texels, addresses, 2);
    else if (plan->texel_bytes == 4)
        texels_load_sized(texels, addresses, 4);
    else if (plan->texel_bytes == 8)
        texels_load_sized(texels, addresses, 8);
    else
        texels_load_sized(texels, addresses, 16);
}

/* Integers are extended to 32 bits, and halves become floats. */
STEP void channel_extract(uint32_t *restrict values, const struct plan *plan,
                          const struct texels *texels, unsigned channel)
{
    unsigned bits = 8U * plan->image->channel_bytes, at = channel * bits;
    unsigned down = 32 - bits, up = down - at % 32;
    const uint32_t *words = texels->words[at / 32];

    if (plan->image->kind == TEXTURE_CHANNEL_SIGNED)
        EACH_LANE
            values[lane] = (uint32_t)((int32_t)(words[lane] << up) >> down);
    else
        EACH_LANE
            values[lane] = words[lane] << up >> down;
    if (plan->image->kind == TEXTURE_CHANNEL_FLOAT && bits == 16)
        EACH_LANE
            values[lane] = float_bits_from_half(values[lane]);
}

STEP void normalize(uint32_t *values, const struct plan *plan, unsigned bits)
{
    float largest = (float)((1 << (bits - (plan->image->kind == TEXTURE_CHANNEL_SIGNED))) - 1);

    EACH_LANE {
        float value = (float)(int32_t)values[lane] / largest;

        values[lane] = bits_from_f32(value < -1 ? -1 : value);
    }
}

/* From a signed byte with 8 bits of fraction to a signed 16-bit number, as the hardware scales it.
 */
STEP uint32_t widen_signed_byte(int32_t value)
{
    return (uint32_t)(value + (((value >> 4) + (value >> 12) + 4) >> 3));
}

STEP bool image_has_signed_bytes(const struct texture_image *image)
{
    return image->kind == TEXTURE_CHANNEL_SIGNED && image->channel_bytes == 1;
}

/* The result of reading one texel, with no blending. */
STEP void channel_read(uint32_t *values, const struct plan *plan, const struct texels *texels,
                       unsigned channel)
{
    unsigned bits = 8U * plan->image->channel_bytes;

    channel_extract(values, plan, texels, channel);
    if (!image_reads_normalized(plan->image, plan->sampler))
        return;
    if (channel_is_srgb(plan->image, plan->sampler, channel)) {
        EACH_LANE
            values[lane] = float_bits_from_srgb(values[lane]);
        return;
    }
    if (plan->request->is_gather && image_has_signed_bytes(plan->image)) {
        EACH_LANE
            values[lane] = widen_signed_byte((int32_t)values[lane] * WHOLE);
        bits = 16;
    }
    normalize(values, plan, bits);
}

STEP int32_t exponent_of(uint32_t bits)
{
    return (int32_t)(bits >> FLOAT_FRACTION_BITS & SPECIAL_EXPONENT);
}

STEP double power_of_two(int32_t exponent)
{
    return f64_from_bits((uint64_t)(uint32_t)(exponent + 1023) << 52);
}

/* A later quad is added in a window that moves four bits at a time, and is rounded down to it. */
STEP void sum_merge(struct sum *restrict sum, const double *parts, const int32_t *exponents,
                    int32_t kept_bits)
{
    EACH_LANE {
        int32_t exponent = max_integer(sum->exponent[lane], exponents[lane]);
        int32_t unit = (exponent & ~3) - (FLOAT_BIAS - 1) - kept_bits - FRACTION_BITS;
        double scale = power_of_two(-unit);

        sum->real[lane] =
            (floor(sum->real[lane] * scale) + floor(parts[lane] * scale)) * power_of_two(unit);
        sum->exponent[lane] = exponent;
    }
}

/* Texels are aligned to the largest that has any weight, and lose the bits that fall off. */
STEP void sum_add_floats(struct sum *restrict sum, const struct quad *quad,
                         uint32_t values[restrict 4][STRIP_LANES], int32_t *restrict exponents,
                         int32_t kept_bits, bool is_first)
{
    int32_t dropped = FLOAT_FRACTION_BITS + 1 + GUARD_BITS - kept_bits;
    double parts[STRIP_LANES];

    EACH_LANE {
        double part = 0;
        float special = is_first ? -0.0F : sum->special[lane];

        for (unsigned corner = 0; corner < 4; corner++) {
            uint32_t bits = quad->touched[lane] >> corner & 1 ? values[corner][lane] : SIGN_BIT;
            int32_t exponent = exponent_of(bits);
            int32_t shift = clamp_integer(exponents[lane] - exponent + dropped, 0, 31);
            int32_t size =
                exponent ? (int32_t)((bits & 0x7fffff) | 0x800000) << GUARD_BITS >> shift : 0;

            part += (double)((int32_t)bits < 0 ? -size : size) * quad->weights[corner][lane];
            special += f32_from_bits(exponent == SPECIAL_EXPONENT ? bits
                                     : exponent                   ? 0
                                                                  : bits & SIGN_BIT);
        }
        parts[lane] =
            part * power_of_two(exponents[lane] - (FLOAT_BIAS - 1) - kept_bits - FRACTION_BITS);
        sum->special[lane] = special;
    }
    if (is_first) {
        memcpy(sum->real, parts, sizeof parts);
        memcpy(sum->exponent, exponents, sizeof sum->exponent);
    } else {
        sum_merge(sum, parts, exponents, kept_bits);
    }
}

STEP bool channel_blends_floats(const struct plan *plan, unsigned channel)
{
    return plan->image->kind == TEXTURE_CHANNEL_FLOAT ||
           channel_is_srgb(plan->image, plan->sampler, channel);
}

STEP void sum_add(struct sum *restrict sum, const struct plan *plan, const struct quad *quad,
                  const struct texels texels[4], unsigned channel, bool is_first)
{
    uint32_t values[4][STRIP_LANES];
    int32_t exponents[STRIP_LANES];
    bool is_srgb = channel_is_srgb(plan->image, plan->sampler, channel),
         is_single = plan->image->channel_bytes == 4;

    for (unsigned corner = 0; corner < 4; corner++)
        channel_extract(values[corner], plan, &texels[corner], channel);
    if (!channel_blends_floats(plan, channel)) {
        EACH_LANE {
            int32_t total = is_first ? 0 : sum->integer[lane];

            for (unsigned corner = 0; corner < 4; corner++)
                total += (int32_t)values[corner][lane] * quad->weights[corner][lane];
            sum->integer[lane] = total;
        }
        return;
    }
    EACH_LANE
        exponents[lane] = is_single ? 1 : HALF_MIN_EXPONENT;
    for (unsigned corner = 0; corner < 4; corner++) {
        uint32_t leaders[STRIP_LANES];

        memcpy(leaders, values[corner], sizeof leaders);
        if (is_srgb) {
            /* Eight sRGB codes share the exponent of the last of them. */
            EACH_LANE {
                leaders[lane] = float_bits_from_srgb(values[corner][lane] | 7);
                values[corner][lane] = float_bits_from_srgb(values[corner][lane]);
            }
        }
        EACH_LANE {
            int32_t exponent = quad->weights[corner][lane] ? exponent_of(leaders[lane]) : 0;

            exponents[lane] = max_integer(exponent, exponents[lane]);
        }
    }
    sum_add_floats(sum, quad, values, exponents, is_srgb ? 8 : (is_single ? 24 : 11) + GUARD_BITS,
                   is_first);
}

/* To the format's own precision, with ties away from zero. */
STEP void sum_round_floats(uint32_t *restrict values, const struct sum *sum, bool is_single)
{
    int32_t fraction_bits = is_single ? FLOAT_FRACTION_BITS : 10;
    int32_t min_exponent = (is_single ? 1 : HALF_MIN_EXPONENT) - FLOAT_BIAS;

    EACH_LANE {
        int32_t exponent = (int32_t)(bits_from_f64(sum->real[lane]) >> 52 & 0x7ff) - 1023;
        int32_t unit = max_integer(exponent, min_exponent) - fraction_bits;
        double size = floor(fabs(sum->real[lane]) * power_of_two(-unit) + 0.5) * power_of_two(unit);
        float value = (float)copysign(size, sum->real[lane]), special = sum->special[lane];

        uint32_t nan = is_single ? 0x7fffffff : 0x7fffe000;

        value = fabsf(value) < 0x1p-126F ? copysignf(0, value) : value;
        value = special != 0 || sum->real[lane] == 0 ? special : value;
        values[lane] = isnan(value) ? nan : bits_from_f32(value);
    }
}

/* Normalised integers of either size are blended to 16 bits. */
STEP void sum_finish(uint32_t *restrict values, const struct plan *plan, const struct sum *sum,
                     unsigned channel)
{
    bool is_byte = plan->image->channel_bytes == 1;

    if (channel_blends_floats(plan, channel)) {
        sum_round_floats(values, sum, plan->image->channel_bytes == 4);
        return;
    }
    if (image_has_signed_bytes(plan->image)) {
        EACH_LANE
            values[lane] = widen_signed_byte(sum->integer[lane]);
    } else {
        EACH_LANE
            values[lane] = (uint32_t)weight_share(sum->integer[lane], is_byte ? 0x101 : 1);
    }
    normalize(values, plan, 16);
}

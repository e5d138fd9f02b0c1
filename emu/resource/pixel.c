#include "resource/pixel.h"

#include <math.h>
#include <string.h>

enum { PADDING = 4 };

static size_t slot_from_name(char name)
{
    static const char names[] = "RGBAXLDS";
    static const uint8_t slots[] = {0, 1, 2, 3, PADDING, 0, 0, 1};

    return slots[strchr(names, name) - names];
}

static enum format_type channel_type(const struct format *format, char name)
{
    if (name == 'S')
        return FORMAT_UINT;
    if (format->type == FORMAT_DEPTH || (format->type == FORMAT_SRGB && name == 'A'))
        return FORMAT_UNORM;
    return format->type == FORMAT_DEPTH_FLOAT ? FORMAT_FLOAT : format->type;
}

static uint32_t mask_from_bits(unsigned bits)
{
    return UINT32_MAX >> (32 - bits);
}

/* Floats of 16, 11 and 10 bits all have five exponent bits; only the first has a sign. */
static float float_from_small(uint32_t code, unsigned bits)
{
    const unsigned fraction_bits = bits == 16 ? 10 : bits - 5;
    const uint32_t exponent = code >> fraction_bits & 31;
    const uint32_t fraction = code & mask_from_bits(fraction_bits);
    const uint32_t word =
        (exponent == 31 ? 255 : exponent + 112) << 23 | fraction << (23 - fraction_bits);
    float value;

    memcpy(&value, &word, sizeof value);
    if (exponent == 0)
        value = (float)fraction / (float)(1u << (14 + fraction_bits));
    return code >> 15 ? -value : value;
}

static uint32_t small_from_float(float value, unsigned bits)
{
    const unsigned fraction_bits = bits == 16 ? 10 : bits - 5, dropped = 23 - fraction_bits;
    const uint32_t infinity = 31u << fraction_bits;
    uint32_t word, code;

    memcpy(&word, &value, sizeof word);
    const uint32_t sign = word >> 31, magnitude = word & INT32_MAX;
    if (isnan(value))
        return infinity | 1u << (fraction_bits - 1);
    if (sign && bits != 16)
        return 0;
    if (magnitude < 113u << 23) {
        code = (uint32_t)lrintf(fabsf(value) * (float)(1u << (14 + fraction_bits)));
    } else {
        const uint32_t half_to_even = (1u << (dropped - 1)) - 1 + (magnitude >> dropped & 1);

        code = (magnitude - (112u << 23) + half_to_even) >> dropped;
    }
    return sign << 15 | (code < infinity ? code : infinity);
}

static float linear_from_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static float srgb_from_linear(float value)
{
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

static void values_from_codes(enum format_type type, unsigned bits, const uint32_t *codes,
                              size_t count, float *values)
{
    const float largest = (float)mask_from_bits(bits);

    if (type == FORMAT_FLOAT && bits == 32) {
        memcpy(values, codes, count * sizeof *values);
    } else if (type == FORMAT_FLOAT) {
        for (size_t i = 0; i < count; i++)
            values[i] = float_from_small(codes[i], bits);
    } else if (type == FORMAT_SNORM || type == FORMAT_SINT) {
        const float unit = type == FORMAT_SNORM ? (float)mask_from_bits(bits - 1) : 1;
        const float lowest = type == FORMAT_SNORM ? -1 : -INFINITY;

        for (size_t i = 0; i < count; i++) {
            const float value = (float)((int32_t)(codes[i] << (32 - bits)) >> (32 - bits)) / unit;

            values[i] = value > lowest ? value : lowest;
        }
    } else {
        const float unit = type == FORMAT_UINT ? 1 : largest;

        for (size_t i = 0; i < count; i++)
            values[i] = (float)codes[i] / unit;
    }
    for (size_t i = 0; type == FORMAT_SRGB && i < count; i++)
        values[i] = linear_from_srgb(values[i]);
}

static uint32_t integer_from_value(double value, double lowest, double highest)
{
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, lowest), highest);
}

static void codes_from_values(enum format_type type, unsigned bits, const float *values,
                              size_t count, uint32_t *codes)
{
    const double largest = mask_from_bits(bits), half = floor(largest / 2);

    if (type == FORMAT_FLOAT && bits == 32) {
        memcpy(codes, values, count * sizeof *codes);
        return;
    }
    if (type == FORMAT_UNORM && bits <= 16) {
        for (size_t i = 0; i < count; i++) {
            const float low = values[i] > 0 ? values[i] : 0, value = low < 1 ? low : 1;

            codes[i] = (uint32_t)(int32_t)(value * (float)largest + 0.5f);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const double value = type == FORMAT_SRGB ? srgb_from_linear(values[i]) : values[i];

        if (type == FORMAT_FLOAT)
            codes[i] = small_from_float(values[i], bits);
        else if (type == FORMAT_SNORM)
            codes[i] = integer_from_value(round(value * half), -half, half);
        else if (type == FORMAT_SINT)
            codes[i] = integer_from_value(value, -half - 1, half);
        else
            codes[i] =
                integer_from_value(type == FORMAT_UINT ? value : value * largest + 0.5, 0, largest);
    }
}

/* No channel crosses a 32-bit word, so texels are handled as planes of words. */
struct words {
    uint32_t planes[4][PIXEL_RUN];
};

/* Inlined for each texel size, which turns the copies into vector moves. */
__attribute__((always_inline)) static inline void words_move(struct words *words, uint8_t *texels,
                                                             size_t count, size_t size,
                                                             size_t word_size, bool to_texels)
{
    for (size_t offset = 0; offset < size; offset += 4) {
        for (size_t i = 0; i < count; i++) {
            uint32_t word = to_texels ? words->planes[offset / 4][i] : 0;

            if (to_texels) {
                memcpy(texels + i * size + offset, &word, word_size);
            } else {
                memcpy(&word, texels + i * size + offset, word_size);
                words->planes[offset / 4][i] = word;
            }
        }
    }
}

static void words_exchange(struct words *words, uint8_t *texels, size_t count, size_t size,
                           bool to_texels)
{
    switch (size) {
    case 1:
        words_move(words, texels, count, 1, 1, to_texels);
        break;
    case 2:
        words_move(words, texels, count, 2, 2, to_texels);
        break;
    case 3:
        words_move(words, texels, count, 3, 3, to_texels);
        break;
    case 4:
        words_move(words, texels, count, 4, 4, to_texels);
        break;
    default:
        words_move(words, texels, count, size, 4, to_texels);
    }
}

void pixels_decode(const struct format *format, const uint8_t *texels, size_t count,
                   struct pixels *pixels)
{
    struct words words;
    uint32_t codes[PIXEL_RUN];

    for (size_t i = 0; i < count; i++) {
        pixels->channels[0][i] = pixels->channels[1][i] = pixels->channels[2][i] = 0;
        pixels->channels[3][i] = 1;
    }
    words_exchange(&words, (uint8_t *)texels, count, format->block_bytes, false);
    for (size_t c = 0; c < format->channel_count; c++) {
        const struct format_channel channel = format->channels[c];
        const size_t slot = slot_from_name(channel.name);
        const uint32_t mask = mask_from_bits(channel.bits);

        if (slot == PADDING)
            continue;
        for (size_t i = 0; i < count; i++)
            codes[i] = words.planes[channel.shift / 32][i] >> channel.shift % 32 & mask;
        values_from_codes(channel_type(format, channel.name), channel.bits, codes, count,
                          pixels->channels[slot]);
        for (size_t copy = 1; channel.name == 'L' && copy < 3; copy++)
            memcpy(pixels->channels[copy], pixels->channels[0], count * sizeof(float));
    }
}

static void channel_insert(struct words *words, struct format_channel channel,
                           const uint32_t *codes, size_t count)
{
    uint32_t *plane = words->planes[channel.shift / 32];
    const uint32_t mask = mask_from_bits(channel.bits);

    if (channel.shift % 32 == 0)
        memset(plane, 0, count * sizeof *plane);
    for (size_t i = 0; i < count; i++)
        plane[i] |= (codes[i] & mask) << channel.shift % 32;
}

void pixels_encode(const struct format *format, const struct pixels *pixels, size_t count,
                   uint8_t *texels)
{
    struct words words;
    uint32_t codes[PIXEL_RUN];

    for (size_t c = 0; c < format->channel_count; c++) {
        const struct format_channel channel = format->channels[c];
        const size_t slot = slot_from_name(channel.name);

        if (slot == PADDING)
            memset(codes, 0xff, count * sizeof *codes);
        else
            codes_from_values(channel_type(format, channel.name), channel.bits,
                              pixels->channels[slot], count, codes);
        channel_insert(&words, channel, codes, count);
    }
    words_exchange(&words, texels, count, format->block_bytes, true);
}

void texel_from_color(const struct format *format, const float color[4],
                      uint8_t texel[LARGEST_TEXEL])
{
    struct pixels pixels;

    for (size_t c = 0; c < 4; c++)
        pixels.channels[c][0] = color[c];
    pixels_encode(format, &pixels, 1, texel);
}

void texel_from_bits(const struct format *format, const uint32_t values[4],
                     uint8_t texel[LARGEST_TEXEL])
{
    struct words words;

    for (size_t c = 0; c < format->channel_count; c++) {
        const size_t slot = slot_from_name(format->channels[c].name);

        channel_insert(&words, format->channels[c],
                       slot == PADDING ? &(uint32_t){0} : &values[slot], 1);
    }
    words_exchange(&words, texel, 1, format->block_bytes, true);
}

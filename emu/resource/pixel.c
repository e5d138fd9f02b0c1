#include "resource/pixel.h"

#include "base/float_bits.h"

#include <math.h>
#include <pthread.h>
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

/*
 * Floats of 16, 11 and 10 bits all have five exponent bits; only the first has a sign. Both
 * directions work out every case and then choose, so that their loops vectorise.
 */
static inline float float_from_small(uint32_t code, unsigned fraction_bits)
{
    const uint32_t magnitude = (code & 0x7fff) << (23 - fraction_bits), exponent = magnitude >> 23;
    const uint32_t normal = magnitude + (exponent == 31 ? 224u << 23 : 112u << 23);
    const float tiny = f32_from_bits(magnitude + (113u << 23)) - f32_from_bits(113u << 23);

    return f32_from_bits((exponent == 0 ? bits_from_f32(tiny) : normal) | code >> 15 << 31);
}

static inline uint32_t small_from_float(float value, unsigned fraction_bits)
{
    const unsigned dropped = 23 - fraction_bits;
    const int32_t infinity = 31 << fraction_bits;
    const int32_t magnitude = (int32_t)(bits_from_f32(value) & INT32_MAX);
    const bool is_negative = bits_from_f32(value) >> 31, is_nan = magnitude > 255 << 23;

    /* Adding this power of two leaves a subnormal's rounded fraction in the low bits. */
    const uint32_t anchor = (113 + dropped) << 23;
    const uint32_t tiny = bits_from_f32(fabsf(value) + f32_from_bits(anchor)) - anchor;
    const int32_t half_to_even = (1 << (dropped - 1)) - 1 + (magnitude >> dropped & 1);
    const int32_t normal = (magnitude - (112 << 23) + half_to_even) >> dropped;
    const int32_t capped = normal < infinity ? normal : infinity;
    const uint32_t code = magnitude < 113 << 23 ? tiny : (uint32_t)capped;
    const uint32_t negated = fraction_bits == 10 ? code | 0x8000 : 0;
    const uint32_t number = is_negative ? negated : code;

    return is_nan ? (uint32_t)infinity | 1u << (fraction_bits - 1) : number;
}

static unsigned fraction_bits_of(unsigned bits)
{
    return bits == 16 ? 10 : bits - 5;
}

/* sRGB channels have 8 bits. No cell of `first_codes` spans more than two codes. */
enum { SRGB_CELLS = 4096 };

static struct {
    float values[256], ends[256]; /* each code's value, and where the next code takes over */
    uint8_t first_codes[SRGB_CELLS + 1];
} srgb;

static float linear_from_srgb(double value)
{
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static void srgb_tabulate(void)
{
    for (unsigned code = 0; code < 256; code++) {
        srgb.values[code] = linear_from_srgb(code / 255.0);
        srgb.ends[code] = linear_from_srgb((code + 0.5) / 255);
    }
    for (unsigned cell = 0, code = 0; cell <= SRGB_CELLS; cell++) {
        code += (float)cell / SRGB_CELLS >= srgb.ends[code];
        srgb.first_codes[cell] = (uint8_t)code;
    }
}

static void srgb_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, srgb_tabulate);
}

/* NaN gives 0. */
static float saturate(float value)
{
    const float low = value > 0 ? value : 0;

    return low < 1 ? low : 1;
}

static void values_from_codes(enum format_type type, unsigned bits, const uint32_t *codes,
                              size_t count, float *values)
{
    const float largest = (float)mask_from_bits(bits);

    if (type == FORMAT_FLOAT && bits == 32) {
        memcpy(values, codes, count * sizeof *values);
    } else if (type == FORMAT_FLOAT) {
        for (size_t i = 0; i < count; i++)
            values[i] = float_from_small(codes[i], fraction_bits_of(bits));
    } else if (type == FORMAT_SRGB) {
        srgb_prepare();
        for (size_t i = 0; i < count; i++)
            values[i] = srgb.values[codes[i]];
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
            values[i] = (bits < 32 ? (float)(int32_t)codes[i] : (float)codes[i]) / unit;
    }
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
    } else if (type == FORMAT_FLOAT) {
        for (size_t i = 0; i < count; i++)
            codes[i] = small_from_float(values[i], fraction_bits_of(bits));
    } else if (type == FORMAT_SRGB) {
        srgb_prepare();
        for (size_t i = 0; i < count; i++) {
            const float value = saturate(values[i]);
            const uint32_t first = srgb.first_codes[(int32_t)(value * SRGB_CELLS)];

            codes[i] = first + (value >= srgb.ends[first]);
        }
    } else if (type == FORMAT_UNORM && bits <= 16) {
        for (size_t i = 0; i < count; i++) {
            /* Adding 2^23 rounds to the nearest whole number, and leaves it in the low bits. */
            codes[i] = bits_from_f32(saturate(values[i]) * (float)largest + 0x1p23f) & 0xffff;
        }
    } else {
        const bool is_signed = type == FORMAT_SNORM || type == FORMAT_SINT;
        const double highest = is_signed ? half : largest;
        const double lowest = is_signed ? -half - (type == FORMAT_SINT) : 0;
        const bool is_scaled = type == FORMAT_SNORM || type == FORMAT_UNORM;

        for (size_t i = 0; i < count; i++)
            codes[i] = integer_from_value(is_scaled ? round(values[i] * highest) : values[i],
                                          lowest, highest);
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

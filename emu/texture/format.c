#include "texture/format.h"

/* The hardware's table is coarser than the formula, so it was read off the hardware. */
const uint16_t texture_srgb_table[256] = {
    0,     5,     10,    15,    20,    25,    30,    35,    40,    45,    50,    55,    60,
    66,    72,    78,    85,    92,    99,    107,   115,   123,   131,   140,   150,   159,
    169,   180,   190,   201,   213,   224,   236,   250,   262,   276,   290,   304,   318,
    332,   348,   364,   380,   396,   412,   430,   448,   466,   484,   504,   524,   544,
    564,   584,   604,   624,   648,   672,   692,   716,   740,   764,   788,   816,   840,
    864,   896,   920,   944,   976,   1000,  1032,  1064,  1088,  1120,  1152,  1184,  1216,
    1248,  1280,  1312,  1352,  1384,  1416,  1456,  1488,  1528,  1560,  1600,  1640,  1672,
    1712,  1752,  1792,  1832,  1872,  1920,  1952,  2000,  2048,  2080,  2128,  2176,  2224,
    2272,  2320,  2368,  2416,  2464,  2512,  2560,  2608,  2656,  2704,  2752,  2816,  2864,
    2912,  2976,  3024,  3072,  3136,  3184,  3248,  3296,  3360,  3424,  3472,  3536,  3600,
    3664,  3712,  3776,  3840,  3904,  3968,  4032,  4096,  4160,  4224,  4288,  4352,  4416,
    4512,  4576,  4640,  4704,  4768,  4864,  4928,  4992,  5056,  5152,  5216,  5280,  5376,
    5440,  5536,  5600,  5696,  5760,  5824,  5920,  6016,  6080,  6176,  6240,  6336,  6400,
    6496,  6592,  6688,  6752,  6848,  6944,  7008,  7104,  7200,  7296,  7392,  7488,  7584,
    7680,  7744,  7872,  7936,  8064,  8128,  8256,  8320,  8448,  8512,  8640,  8768,  8832,
    8960,  9024,  9152,  9280,  9344,  9472,  9600,  9664,  9792,  9920,  9984,  10112, 10240,
    10304, 10432, 10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584, 11712,
    11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864, 12992, 13120, 13248, 13376,
    13504, 13632, 13760, 13888, 14016, 14144, 14272, 14400, 14528, 14656, 14848, 14976, 15104,
    15232, 15360, 15488, 15616, 15744, 16000, 16128, 16256, 16384,
};

uint32_t texture_half_from_float(float value, float (*to_whole)(float))
{
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    float size = fminf(fabsf(value), 65535);
    int exponent;

    if (isnan(value))
        return 0x7fff;
    if (isinf(value))
        return sign | 0x7c00;
    frexpf(fmaxf(size, 0x1p-14F), &exponent);
    return sign |
           (((uint32_t)(exponent + 13) << 10) + (uint32_t)to_whole(ldexpf(size, 11 - exponent)));
}

static uint32_t srgb_from_linear(float value)
{
    return (uint32_t)lroundf(
        255 * (value < 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F));
}

/* The value is first cut to four more bits than the result has. Ties go toward zero. */
static uint32_t normalized_from_float(float value, int bits)
{
    int64_t steps = (int64_t)ldexpf(fabsf(value), bits + 4);
    int64_t size = (steps * ((1 << bits) - 1) + (8 << bits) - 1) >> (bits + 4);

    return (uint32_t)(value < 0 ? -size : size);
}

static uint32_t encode_border_channel(const struct texture *texture, unsigned channel)
{
    const struct texture_image *image = &texture->image;
    bool is_signed = image->kind == TEXTURE_CHANNEL_SIGNED;
    float value = texture->sampler.border[channel];

    if (image->kind == TEXTURE_CHANNEL_FLOAT && image->channel_bytes == 2)
        return texture_half_from_float(value, truncf);
    if (!image_reads_normalized(image, &texture->sampler))
        return bits_from_f32(value);
    value = clamp_real(value, is_signed ? -1 : 0, 1);
    if (channel_is_srgb(image, &texture->sampler, channel))
        return srgb_from_linear(value);
    return normalized_from_float(value, 8 * image->channel_bytes - is_signed);
}

void texture_encode_border(const struct texture *texture, uint8_t *texel)
{
    size_t size = texture->image.channel_bytes;

    for (unsigned channel = 0; channel < texture->image.channel_count; channel++) {
        uint32_t value = encode_border_channel(texture, channel);

        memcpy(texel + channel * size, &value, size);
    }
}

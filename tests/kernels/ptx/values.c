#include "values.h"

#include "launch.h"

#include <err.h>
#include <string.h>

/* clang-format off */
static const uint64_t edges_16[] = {
    0, 1, 2, 3, 7, 8, 15, 16, 17, 0x7f, 0x80, 0x81, 0xff, 0x100, 0x101, 0x7ff, 0x801, 0x803,
    0x1234, 0x4000, 0x5555, 0x7ffe, 0x7fff, 0x8000, 0x8001, 0xaaaa, 0xc3a5, 0xff00, 0xff7f, 0xff80,
    0xfffe, 0xffff, 0xffe0, 0xffef, 0xfff0, 0xf7ff, 0xf7fd,
};

static const uint64_t edges_32[] = {
    0, 1, 2, 3, 7, 31, 32, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x10000, 0x7fffff, 0x800000,
    0xffffff, 0x1000001, 0x12345678, 0x40000000, 0x7f80ff01, 0x7ffffffe, 0x7fffffff, 0x80000000,
    0x80000001, 0x80008000, 0x9e3779b9, 0xff800000, 0xffff8000, 0xfffffff9, 0xfffffffe, 0xffffffff,
    0x100, 0x801, 0x803, 0xffe0, 0xffef, 0xfff0, 0x1000003, 0x7fffffbf, 0x7fffffc0, 0xfeffffff,
    0xfefffffd, 0xffff0010, 0xffff7fff, 0xffffff7f, 0xffffff80, 0x1010001, 0x1010000,
};

static const uint64_t edges_64[] = {
    0, 1, 2, 3, 7, 63, 64, 0xff, 0x8000, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff, 0x100000000,
    0x100000001, 0x20000000000001, 0x123456789abcdef0, 0x4000000000000000, 0x7fffffff00000000,
    0x7ffffffffffffffe, 0x7fffffffffffffff, 0x8000000000000000, 0x8000000000000001,
    0x8000000080000000, 0x9e3779b97f4a7c15, 0xffffffff00000000, 0xffffffff7fffffff,
    0xffffffff80000000, 0xffffffffffff8000, 0xfffffffffffffff9, 0xfffffffffffffffe,
    0xffffffffffffffff,
    /* Ties, and values that two roundings in a row get wrong. */
    0x7f, 0x80, 0x801, 0x803, 0x7fff, 0xffef, 0xfff0, 0x1000001, 0x1000003, 0x20000000000003,
    0x1000001000000001, 0x8000008000000001, 0x8000000000000400, 0x8000000000000401,
    0xffdfffffffffffff, 0xefffffefffffffff, 0xffffffffffffff7f, 0xffffffffffffff80,
};

/* Shift amounts, bit positions and lengths. */
static const uint64_t edges_count[] = {
    0, 1, 2, 4, 5, 7, 8, 12, 15, 16, 17, 24, 30, 31, 32, 33, 40, 48, 62, 63, 64, 65, 127, 128, 255,
    256, 257, 0x120, 0x10001, 0x7fffffff, 0x80000000, 0xffffffff,
};

static const uint64_t edges_f16[] = {
    0, 0x8000, 1, 0x8001, 0x3ff, 0x83ff, 0x400, 0x8400, 0x401, 0x1000, 0x1001, 0x3555, 0x3800,
    0xb800, 0x3bff, 0x3c00, 0xbc00, 0x3c01, 0x3e00, 0x4000, 0x4100, 0xc100, 0xc248, 0x5bf8, 0x6400,
    0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7e00, 0xfe01, 0x7c01,
    0x37ff, 0x3801, 0xbe00, 0x4300, 0x57f8, 0x5800, 0xd808, 0x5bfc, 0x5c00, 0x77ff, 0x7800, 0xf800,
    0xf801, 0x7fff, 0x4b80, 0x4c00, 0xcb00, 0xce00,
};

static const uint64_t edges_bf16[] = {
    0, 0x8000, 1, 0x8001, 0x7f, 0x807f, 0x80, 0x8080, 0x81, 0x3b80, 0x3b81, 0x3eab, 0x3f00, 0xbf00,
    0x3f7f, 0x3f80, 0xbf80, 0x3f81, 0x3fc0, 0x4000, 0x4020, 0xc020, 0xc049, 0x437f, 0x4f00, 0x7f7f,
    0xff7f, 0x7f80, 0xff80, 0x7fc0, 0xffc1, 0x7f81, 0x4700, 0x4780, 0x4f80, 0x5f00, 0x5f80, 0xdf00,
};

static const uint64_t edges_f32[] = {
    /* Zeros, denormals and the smallest normal numbers. */
    0, 0x80000000, 1, 0x80000001, 0x7fffff, 0x807fffff, 0x800000, 0x80800000, 0x800001,
    /* Half an ulp of 1, and ordinary numbers. */
    0x1f800001, 0x33800000, 0x33800001, 0x3eaaaaab, 0x3f000000, 0x3f7fffff, 0x3f800000, 0xbf800000,
    0x3f800001, 0x3fc00000, 0x40000000, 0xc0200000, 0xc0490fdb, 0x4b800000, 0x5f7fffff, 0x7e800001,
    /* The largest numbers, infinities, and quiet and signalling NaNs. */
    0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc12345, 0x7f812345,
    /* Around the ties and limits of each integer type. */
    0x3effffff, 0x3f000001, 0xbf000000, 0xbf7fffff, 0xbfc00000, 0x40200000, 0x40600000, 0x42ff0000,
    0x43000000, 0xc3008000, 0xc3010000, 0x437f8000, 0x43800000, 0x46ffff00, 0x47000000, 0xc7000080,
    0x477fff80, 0x47800000, 0x4affffff, 0x4b000001, 0x4effffff, 0x4f000000, 0xcf000000, 0xcf000001,
    0x4f7fffff, 0x4f800000, 0x5effffff, 0x5f000000, 0xdf000000, 0xdf000001, 0x5f800000,
    /* Around those of the 16-bit floats. */
    0x33000000, 0x33000001, 0xb3000000, 0x33c00000, 0x387fc000, 0x387fe000, 0x38800000, 0x3f801000,
    0x3f801001, 0x3f803000, 0xbf801000, 0x477fe000, 0x477fefff, 0x477ff000, 0xc77ff000, 0x3f808000,
    0x3f818000, 0x7f7f8000, 0x7fffffff,
    /* Where powers of two leave the range. */
    0x42fe0000, 0xc2fc0000, 0xc2fe0000, 0xc3150000, 0xc3170000, 0x400000, 0x200000,
};

static const uint64_t edges_f64[] = {
    0, 0x8000000000000000, 1, 0x8000000000000001, 0xfffffffffffff, 0x800fffffffffffff,
    0x10000000000000, 0x8010000000000000, 0x10000000000001, 0x1ff0000000000001, 0x3ca0000000000000,
    0x3ca0000000000001, 0x3fd5555555555555, 0x3fe0000000000000, 0x3fefffffffffffff,
    0x3ff0000000000000, 0xbff0000000000000, 0x3ff0000000000001, 0x3ff8000000000000,
    0x4000000000000000, 0xc004000000000000, 0xc00921fb54442d18, 0x4340000000000000,
    0x5fefffffffffffff, 0x7fd0000000000001, 0x7fefffffffffffff, 0xffefffffffffffff,
    0x7ff0000000000000, 0xfff0000000000000, 0x7ff8000000000000, 0xfff8123456789abc,
    0x7ff0123456789abc,
    /* Around the ties and limits of each integer type. */
    0x3fdfffffffffffff, 0x3fe0000000000001, 0xbfe0000000000000, 0xbff8000000000000,
    0x4004000000000000, 0x400c000000000000, 0x405fe00000000000, 0xc060100000000000,
    0x406ff00000000000, 0x40dfffe000000000, 0xc0e0001000000000, 0x40effff000000000,
    0x41dfffffffe00000, 0x41e0000000000000, 0xc1e0000000100000, 0xc1e0000000200000,
    0x41effffffff00000, 0x41f0000000000000, 0x432fffffffffffff, 0x43dfffffffffffff,
    0x43e0000000000000, 0xc3e0000000000000, 0xc3e0000000000001, 0x43efffffffffffff,
    0x43f0000000000000,
    /* Around those of the narrower floats. */
    0x3690000000000000, 0x3690000000000001, 0xb6a8000000000000, 0x380fffffe0000000,
    0x380ffffff0000000, 0x380fffffc0000000, 0x3810000000000000, 0x3ff0000010000000,
    0x3ff0000010000001, 0xbff0000030000000, 0x47efffffe0000000, 0x47efffffefffffff,
    0x47effffff0000000, 0xc7effffff0000000, 0x3e60000000000000, 0x3e60000000000001,
    0x3ff0020000000000, 0x3ff0020000000001, 0x40effdffffffffff, 0x40effe0000000000,
    0x7ff0000000000001,
};
/* clang-format on */

#define EDGES(table) table, ARRAY_SIZE(table)

/* "u32" stands for s32 and b32 too. The 8-bit types live in 16-bit registers. */
static const struct type types[] = {
    {"pred", 1, NUMBER_BITS, EDGES(edges_16)},
    {"u8", 16, NUMBER_BITS, EDGES(edges_16)},
    {"u16", 16, NUMBER_BITS, EDGES(edges_16)},
    {"u32", 32, NUMBER_BITS, EDGES(edges_32)},
    {"u64", 64, NUMBER_BITS, EDGES(edges_64)},
    {"count", 32, NUMBER_BITS, EDGES(edges_count)},
    {"f16", 16, NUMBER_F16, EDGES(edges_f16)},
    {"bf16", 16, NUMBER_BF16, EDGES(edges_bf16)},
    {"f32", 32, NUMBER_F32, EDGES(edges_f32)},
    {"f64", 64, NUMBER_F64, EDGES(edges_f64)},
    {"u16x2", 32, NUMBER_BITS, EDGES(edges_16), true},
    {"f16x2", 32, NUMBER_F16, EDGES(edges_f16), true},
    {"bf16x2", 32, NUMBER_BF16, EDGES(edges_bf16), true},
};

const struct type *type_from_name(const char *name)
{
    for (const struct type *type = types; type < types + ARRAY_SIZE(types); type++)
        if (!strcmp(name, type->name) ||
            (*type->name == 'u' && strchr("sb", *name) && !strcmp(name + 1, type->name + 1)))
            return type;
    errx(2, "no operand type is named \"%s\"", name);
}

uint64_t type_edge(const struct type *type, size_t index)
{
    uint64_t value = type->edges[index % type->edge_count];

    return type->is_pair ? value | type->edges[(index + 5) % GRID_EDGES] << 16 : value;
}

/* Most exponents are near zero, so that sums cancel and round; one in four is anything at all. */
static uint64_t random_float(uint64_t seed, unsigned bits, unsigned fraction_bits)
{
    uint64_t value = noise(seed) >> (64 - bits), choice = noise(~seed);
    uint64_t top = (1ULL << (bits - 1 - fraction_bits)) - 1;

    if (choice % 4 == 0)
        return value;
    return (value & ~(top << fraction_bits)) | (top / 2 - 6 + choice / 4 % 13) << fraction_bits;
}

uint64_t type_random(const struct type *type, uint64_t seed)
{
    static const unsigned fraction_bits[] = {
        [NUMBER_F16] = 10, [NUMBER_BF16] = 7, [NUMBER_F32] = 23, [NUMBER_F64] = 52};
    unsigned fraction = fraction_bits[type->number];

    if (type->edges == edges_count)
        return noise(seed) % 72;
    if (type->number == NUMBER_BITS) {
        uint64_t choice = noise(~seed);
        uint64_t value =
            noise(seed) >> (64 - type->bits + (choice & 1 ? choice / 4 % type->bits : 0));

        return choice & 2 ? ~value : value;
    }
    if (type->is_pair)
        return random_float(seed, 16, fraction) | random_float(seed << 32, 16, fraction) << 16;
    return random_float(seed, type->bits, fraction);
}

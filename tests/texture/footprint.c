/* Results are compared with hardware in tests/kernels. This checks what the unit says it read. */
#include "texture/texture.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SIDE = 16, LAYERS = 12, LEVELS = 3, TEXEL = 4, LANES = 70 };
enum { LEVEL_BYTES = SIDE * SIDE * LAYERS * TEXEL, BYTES = LEVELS * LEVEL_BYTES };

static uint8_t texels[BYTES], was_read[BYTES];

static uint32_t next_random(void)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static uint32_t bits_of(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static struct texture make_texture(enum texture_geometry geometry, uint32_t level_count)
{
    bool is_row = geometry == TEXTURE_1D || geometry == TEXTURE_LAYERED_1D;
    struct texture texture = {
        .image = {.channel_count = 4,
                  .channel_bytes = 1,
                  .level_count = level_count,
                  .dimensions = is_row                   ? 1
                                : geometry == TEXTURE_3D ? 3
                                                         : 2,
                  .is_cube = geometry >= TEXTURE_CUBE,
                  .is_layered = geometry > TEXTURE_3D && geometry != TEXTURE_CUBE},
        .sampler = {.normalized_read = true, .max_level = LEVELS},
    };

    texture.image.layer_count = texture.image.is_layered ? LAYERS : texture.image.is_cube ? 6 : 1;
    for (size_t level = 0; level < level_count; level++)
        texture.image.levels[level] = (struct texture_level){
            texels + level * LEVEL_BYTES, SIDE >> level,
            is_row ? 1 : SIDE >> level,   geometry == TEXTURE_3D ? LAYERS >> level : 1,
            (size_t)SIDE * TEXEL,         LEVEL_BYTES / LAYERS,
            LEVEL_BYTES / LAYERS};
    return texture;
}

static void mark(void *calls, uint64_t offset, uint32_t size)
{
    cr_assert_leq(offset + size, BYTES);
    memset(was_read + offset, 1, size);
    ++*(unsigned *)calls;
}

static unsigned find_footprint(const struct texture *texture, const struct texture_request *request,
                               unsigned first, unsigned count)
{
    unsigned calls = 0;

    memset(was_read, 0, sizeof was_read);
    texture_footprint(texture, request, first, count, mark, &calls);
    return calls;
}

static size_t bytes_read(void)
{
    size_t count = 0;

    for (size_t i = 0; i < BYTES; i++)
        count += was_read[i];
    return count;
}

static void choose_sampler(struct texture_sampler *sampler)
{
    uint32_t choices = next_random();

    for (unsigned axis = 0; axis < 3; axis++)
        sampler->address_modes[axis] = next_random() % 4;
    sampler->linear_filter = choices & 1;
    sampler->linear_mip_filter = choices & 2;
    sampler->normalized_coordinates = choices & 4;
    sampler->seamless_cube = choices & 8;
    sampler->srgb = choices & 16;
    sampler->max_anisotropy = choices & 32 ? 16 : 1;
}

/* A fifth of the operands are arbitrary bits, as in idle lanes. */
Test(footprint, other_bytes_do_not_matter)
{
    enum { OPERANDS = 14 };
    static uint32_t operands[OPERANDS][LANES], before[4][LANES], after[4][LANES];

    for (unsigned round = 0; round < 700; round++) {
        struct texture_request request = {round % 7, .count = LANES, .layer = operands[12]};
        struct texture texture = make_texture(request.geometry, round % 2 ? LEVELS : 1);
        uint32_t choices = next_random();

        choose_sampler(&texture.sampler);
        request.integer_coordinates = choices % 5 == 0 && !texture.image.is_cube;
        request.is_gather = choices % 5 == 1 && request.geometry == TEXTURE_2D;
        request.level = choices % 3 == 0 ? operands[13] : NULL;
        for (unsigned i = 0; i < OPERANDS * LANES; i++) {
            uint32_t bits = next_random();

            operands[i / LANES][i % LANES] = bits % 5 == 0 ? bits
                                             : request.integer_coordinates
                                                 ? bits % 4
                                                 : bits_of((float)(bits % 999) / 400 - 1);
        }
        for (unsigned axis = 0; axis < 3; axis++) {
            request.coordinates[axis] = operands[axis];
            request.offsets[axis] =
                choices & 64 && !texture.image.is_cube ? operands[3 + axis] : NULL;
            for (unsigned i = 0; i < 2 && choices % 3 == 1; i++)
                request.gradients[i][axis] = operands[6 + 3 * i + axis];
        }
        find_footprint(&texture, &request, 0, LANES);
        for (unsigned pass = 0; pass < 2; pass++) {
            for (unsigned channel = 0; channel < 4; channel++)
                request.results[channel] = pass ? after[channel] : before[channel];
            for (size_t i = 0; i < BYTES; i++)
                texels[i] = (uint8_t)(pass && !was_read[i] ? ~(i * 7) : i * 7);
            texture_fetch(&texture, &request);
        }
        cr_assert_arr_eq(before, after, sizeof before, "round %u", round);
    }
}

Test(footprint, a_tile_is_one_run_for_each_row)
{
    uint32_t x[LANES], y[LANES];
    struct texture texture = make_texture(TEXTURE_2D, 1);
    struct texture_request request = {TEXTURE_2D, .count = LANES, .coordinates = {x, y}};

    for (unsigned lane = 0; lane < LANES; lane++) {
        unsigned row = lane / 10;

        x[lane] = bits_of((float)(lane % 10) + 0.5F);
        y[lane] = bits_of((float)row + 0.5F);
    }
    /* At the centres of texels the neighbours have no weight, so a tile beside this one is free. */
    for (int linear = 0; linear < 2; linear++) {
        texture.sampler.linear_filter = linear;
        cr_expect_eq(find_footprint(&texture, &request, 0, LANES), LANES / 10);
        cr_expect_eq(bytes_read(), (size_t)LANES * TEXEL);
    }
    find_footprint(&texture, &request, 23, 1);
    cr_expect_eq(bytes_read(), TEXEL);
    cr_expect(was_read[(size_t)(2 * SIDE + 3) * TEXEL]);
}

Test(footprint, borders_and_unbound_textures_read_nothing)
{
    uint32_t x = bits_of(-3), result = 1;
    struct texture texture = make_texture(TEXTURE_2D, 1);
    struct texture_request request = {TEXTURE_2D, .count = 1, .coordinates = {&x, &x},
                                      .results = {&result}};

    texture.sampler.address_modes[0] = TEXTURE_BORDER;
    cr_expect_eq(find_footprint(&texture, &request, 0, 1), 0);
    cr_expect_eq(find_footprint(NULL, &request, 0, 1), 0);
    texture_fetch(NULL, &request);
    cr_expect_eq(result, 0);
}

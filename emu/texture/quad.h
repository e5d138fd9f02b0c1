/* From coordinates to the addresses and weights of texels. */
#pragma once

#include "texture/strip.h"

/* The mip level that each lane reads. */
struct placement {
    uintptr_t start[STRIP_LANES];
    size_t slice_pitch[STRIP_LANES];
    uint32_t pitch[STRIP_LANES];
    int32_t sizes[3][STRIP_LANES], longest[STRIP_LANES];
};

/* The two texels on either side of each coordinate; -1 is the border. */
struct axis {
    int32_t indices[2][STRIP_LANES];
    int32_t fraction[STRIP_LANES];
};

/* Past the edge by this much, no offset brings a coordinate back. */
enum { OFFSET_REACH = 16 };

STEP void placement_set(struct placement *placement, unsigned lane,
                        const struct texture_level *level, uint32_t layer)
{
    placement->start[lane] = (uintptr_t)level->bytes + layer * level->layer_pitch;
    placement->slice_pitch[lane] = level->slice_pitch;
    placement->pitch[lane] = (uint32_t)level->pitch;
    placement->sizes[0][lane] = (int32_t)level->width;
    placement->sizes[1][lane] = (int32_t)level->height;
    placement->sizes[2][lane] = (int32_t)level->depth;
    placement->longest[lane] = max_integer(
        max_integer((int32_t)level->width, (int32_t)level->height), (int32_t)level->depth);
}

/* `upper` is 1 for the smaller of two blended levels. */
STEP const struct texture_level *level_of_lane(const struct plan *plan, const struct strip *strip,
                                               unsigned lane, int32_t upper)
{
    return &plan->image->levels[clamp_integer((strip->level[lane] >> FRACTION_BITS) + upper, 0,
                                              (int32_t)plan->image->level_count - 1)];
}

STEP void placement_find(struct placement *restrict placement, const struct plan *plan,
                         const struct strip *strip, int32_t upper)
{
    const struct texture_image *image = plan->image;
    const struct texture_level only = image->levels[0];

    if (image->level_count == 1 && image->layer_count == 1) {
        EACH_LANE
            placement_set(placement, lane, &only, 0);
        return;
    }
    EACH_LANE
        placement_set(placement, lane, level_of_lane(plan, strip, lane, upper), strip->layer[lane]);
}

/* Positions in texels, rounded down to one more bit than weights have. */
STEP void positions_find(int32_t *restrict positions, const struct plan *plan, bool repeats,
                         const float *coordinates, const int32_t *sizes, const int32_t *longest)
{
    if (!plan->is_normalized) {
        EACH_LANE {
            float x =
                clamp_real(coordinates[lane], -OFFSET_REACH, (float)(sizes[lane] + OFFSET_REACH));

            x = fabsf(x) < 0x1p-126F ? 0 : x;
            positions[lane] = (int32_t)floorf(x * (2 * WHOLE));
        }
        return;
    }
    EACH_LANE {
        /* A normalised coordinate keeps only 21 bits of fraction, or more in a large image. */
        uint32_t bits = 21U + (longest[lane] > 0x2000) + (longest[lane] > 0x10000);
        float steps = f32_from_bits((FLOAT_BIAS + bits) << FLOAT_FRACTION_BITS);
        float step = f32_from_bits((FLOAT_BIAS - bits) << FLOAT_FRACTION_BITS);
        float x = fabsf(coordinates[lane]) < 0x1p-126F ? 0 : coordinates[lane];

        x = clamp_real(repeats ? x - 2 * truncf(x / 2) : x, -OFFSET_REACH, OFFSET_REACH);
        x = floorf(x * steps) * step * (2 * WHOLE);
        positions[lane] = (int32_t)floor((double)x * sizes[lane]);
    }
}

/* Exact for the few periods that an index can be out by. */
STEP int32_t wrap_index(int32_t index, int32_t period)
{
    return index - period * (int32_t)floorf(((float)index + 0.5F) / (float)period);
}

STEP void indices_confine(int32_t *restrict indices, enum texture_address_mode mode,
                          const int32_t *sizes)
{
    switch (mode) {
    case TEXTURE_WRAP:
        EACH_LANE
            indices[lane] = wrap_index(indices[lane], sizes[lane]);
        break;
    case TEXTURE_MIRROR:
        EACH_LANE {
            int32_t index = wrap_index(indices[lane], 2 * sizes[lane]);

            indices[lane] = index < sizes[lane] ? index : 2 * sizes[lane] - 1 - index;
        }
        break;
    case TEXTURE_CLAMP:
        EACH_LANE
            indices[lane] = clamp_integer(indices[lane], 0, sizes[lane] - 1);
        break;
    case TEXTURE_BORDER:
        EACH_LANE
            indices[lane] = (uint32_t)indices[lane] < (uint32_t)sizes[lane] ? indices[lane] : -1;
        break;
    }
}

STEP void axis_find(struct axis *restrict axis, const struct plan *plan, const struct strip *strip,
                    const struct placement *placement, unsigned index)
{
    enum texture_address_mode mode = plan->address_modes[index];
    int32_t positions[STRIP_LANES], bias = plan->blends_texels ? 1 - WHOLE : 0;
    const int32_t *offsets = strip->offsets[index], *sizes = placement->sizes[index];

    if (plan->request->integer_coordinates) {
        EACH_LANE {
            axis->indices[0][lane] = (int32_t)((uint32_t)strip->coordinates[index].integer[lane] +
                                               (uint32_t)offsets[lane]);
        }
    } else {
        positions_find(positions, plan, mode == TEXTURE_WRAP || mode == TEXTURE_MIRROR,
                       strip->coordinates[index].real, sizes, placement->longest);
        /* Blending rounds to nearest, and counts from the centres of texels. */
        EACH_LANE
            positions[lane] = ((positions[lane] + bias) >> 1) + offsets[lane] * WHOLE;
        if (mode == TEXTURE_CLAMP && !plan->request->is_gather)
            EACH_LANE
                positions[lane] = clamp_integer(positions[lane], 0, (sizes[lane] - 1) * WHOLE);
        EACH_LANE {
            axis->indices[0][lane] = positions[lane] >> FRACTION_BITS;
            axis->indices[1][lane] = (positions[lane] >> FRACTION_BITS) + 1;
            axis->fraction[lane] = positions[lane] & (WHOLE - 1);
        }
    }
    for (unsigned side = 0; side <= plan->blends_texels; side++)
        indices_confine(axis->indices[side], mode, sizes);
}

/* Each split rounds one share and gives the rest to the other, so the weights keep their sum. */
STEP void quad_weigh(struct quad *restrict quad, const int32_t *totals, const struct axis *axes)
{
    EACH_LANE {
        int32_t right = weight_share(totals[lane], axes[0].fraction[lane]);
        int32_t left = totals[lane] - right, down = axes[1].fraction[lane];

        quad->weights[0][lane] = weight_share(left, WHOLE - down);
        quad->weights[3][lane] = weight_share(right, down);
        quad->weights[1][lane] = right - quad->weights[3][lane];
        quad->weights[2][lane] = left - quad->weights[0][lane];
    }
}

STEP void quad_address(struct quad *restrict quad, const struct plan *plan,
                       const struct placement *placement, const struct axis *axes, unsigned slice)
{
    const int32_t *z = axes[2].indices[slice];
    uintptr_t border = (uintptr_t)plan->border, rows[STRIP_LANES];
    int shift = __builtin_ctz(plan->texel_bytes);

    for (unsigned row = 0; row <= plan->blends_texels; row++) {
        const int32_t *y = axes[1].indices[row];

        EACH_LANE
            rows[lane] =
                placement->start[lane] + (uint64_t)(uint32_t)y[lane] * placement->pitch[lane];
        if (plan->is_volume)
            EACH_LANE
                rows[lane] += (uint32_t)z[lane] * placement->slice_pitch[lane];
        for (unsigned column = 0; column <= plan->blends_texels; column++) {
            const int32_t *x = axes[0].indices[column];
            uintptr_t *addresses = quad->addresses[2 * row + column];

            EACH_LANE
                addresses[lane] = rows[lane] + ((uintptr_t)(uint32_t)x[lane] << shift);
            if (plan->has_border)
                EACH_LANE
                    addresses[lane] = (x[lane] | y[lane] | z[lane]) < 0 ? border : addresses[lane];
        }
    }
}

#include "texture/plan.h"

#include "texture/cube.h"
#include "texture/format.h"
#include "texture/gradient.h"

/* To the hardware a 1D array is 2D, and only linear memory and layers of rows are 1D. */
bool texture_request_suits(const struct texture_request *request, const struct texture_image *image)
{
    enum texture_geometry geometry = request->geometry;
    bool reads_row =
        geometry == TEXTURE_LAYERED_1D || (geometry == TEXTURE_1D && request->integer_coordinates);

    if (image->is_linear)
        return reads_row && request->integer_coordinates;
    if (image->is_cube)
        return geometry >= TEXTURE_CUBE;
    if (image->dimensions == 3)
        return geometry == TEXTURE_3D;
    if (image->dimensions == 1 && image->is_layered)
        return reads_row;
    return !reads_row && geometry != TEXTURE_3D && geometry < TEXTURE_CUBE;
}

static enum texture_address_mode plan_address_mode(const struct plan *plan, unsigned axis)
{
    const struct texture_image *image = plan->image;
    enum texture_address_mode mode = plan->sampler->address_modes[axis];

    if (plan->request->integer_coordinates)
        return TEXTURE_BORDER;
    if (plan->is_cube && plan->sampler->seamless_cube)
        return plan->is_seamless ? TEXTURE_BORDER : TEXTURE_CLAMP;
    if (axis > 0 && image->dimensions == 1 && image->is_layered)
        return TEXTURE_CLAMP;
    return plan->sampler->normalized_coordinates || mode == TEXTURE_BORDER ? mode : TEXTURE_CLAMP;
}

bool plan_make(struct plan *plan, const struct texture *texture,
               const struct texture_request *request)
{
    if (!texture || !texture_request_suits(request, &texture->image))
        return false;

    const struct texture_image *image = &texture->image;
    const struct texture_sampler *sampler = &texture->sampler;
    bool can_blend = !request->integer_coordinates && (image->kind == TEXTURE_CHANNEL_FLOAT ||
                                                       image_reads_normalized(image, sampler));

    *plan = (struct plan){
        .image = image,
        .sampler = sampler,
        .request = request,
        .texel_bytes = (unsigned)image->channel_count * image->channel_bytes,
        .is_cube = image->is_cube,
        .is_volume = image->dimensions == 3 && !image->is_cube,
        .blends_texels = request->is_gather ? !request->integer_coordinates
                                            : can_blend && sampler->linear_filter,
        .blends_levels = can_blend && !request->is_gather && sampler->linear_mip_filter &&
                         image->level_count > 1,
    };
    plan->is_normalized =
        plan->is_cube || sampler->normalized_coordinates || image->level_count > 1;
    plan->is_seamless = plan->is_cube && plan->blends_texels && sampler->seamless_cube;
    plan->is_anisotropic = sampler->max_anisotropy > 1 && request->gradients[0][1] && can_blend &&
                           !request->is_gather && !plan->is_cube && !plan->is_volume;
    for (unsigned axis = 0; axis < 3; axis++) {
        plan->address_modes[axis] = plan_address_mode(plan, axis);
        plan->has_border |= plan->address_modes[axis] == TEXTURE_BORDER;
    }
    if (plan->has_border && !request->integer_coordinates)
        texture_encode_border(texture, plan->border);
    return true;
}

static void load_registers(void *row, const uint32_t *registers, unsigned first, unsigned count)
{
    if (registers && count == STRIP_LANES) {
        memcpy(row, registers + first, sizeof(uint32_t[STRIP_LANES]));
        return;
    }
    row_clear(row);
    if (registers)
        memcpy(row, registers + first, count * sizeof *registers);
}

static int32_t fixed_from_level(float level)
{
    return (int32_t)(clamp_real(level, -2 * TEXTURE_MAX_LEVELS, 2 * TEXTURE_MAX_LEVELS) * WHOLE);
}

/* With anisotropy, levels are blended only about halfway between them, unless that is turned off.
 */
static int32_t sharpen_level(const struct texture_sampler *sampler, int32_t level)
{
    int32_t fraction = level & (WHOLE - 1);

    if (sampler->exact_trilinear || sampler->max_anisotropy < 2)
        return level;
    int32_t quarters = sampler->max_anisotropy < 4 ? 6 : sampler->max_anisotropy < 8 ? 7 : 8;

    /* The blend is this many quarters as steep. */
    fraction = (fraction - WHOLE * (quarters - 4) / (2 * quarters)) * quarters / 4;
    return (level & -WHOLE) + clamp_integer(fraction, 0, WHOLE);
}

static void strip_choose_levels(struct strip *strip, const struct plan *plan, unsigned first,
                                unsigned count)
{
    const struct texture_sampler *sampler = plan->sampler;
    int32_t last = (int32_t)plan->image->level_count - 1;
    int32_t bias = fixed_from_level(sampler->level_bias);
    int32_t low = fixed_from_level(sampler->min_level), high = fixed_from_level(sampler->max_level);

    for (unsigned lane = 0; lane < count; lane++) {
        float wanted = plan->request->gradients[0][0]
                           ? spread_from_gradients(plan, first + lane).level
                           : f32_from_bits((uint32_t)strip->level[lane]);
        int32_t level = clamp_integer(fixed_from_level(wanted) + bias, low, high);

        level = clamp_integer(level, 0, last * WHOLE);
        strip->level[lane] =
            plan->blends_levels ? sharpen_level(sampler, level) : (level + WHOLE / 2) & -WHOLE;
    }
}

/* What does not exist reads as zero; but with an explicit level, coordinates and layer are clamped.
 */
static void strip_confine_integers(struct strip *strip, const struct plan *plan)
{
    EACH_LANE {
        bool exists = plan->request->level ? (uint32_t)strip->level[lane] < plan->image->level_count
                                           : strip->layer[lane] < plan->image->layer_count;
        const struct texture_level *level = &plan->image->levels[exists ? strip->level[lane] : 0];
        const uint32_t sizes[3] = {level->width, level->height, level->depth};

        for (unsigned axis = 0; plan->request->level && axis < 3; axis++) {
            int32_t *index = &strip->coordinates[axis].integer[lane];

            *index = clamp_integer(*index, 0, (int32_t)sizes[axis] - 1);
        }
        strip->level[lane] = exists ? strip->level[lane] * WHOLE : 0;
        if (!exists)
            strip->coordinates[0].integer[lane] = INT32_MIN / 2;
    }
}

static void strip_project_cube(struct strip *strip, unsigned count)
{
    for (unsigned lane = 0; lane < count; lane++) {
        float direction[3], place[2];

        for (unsigned axis = 0; axis < 3; axis++)
            direction[axis] = strip->coordinates[axis].real[lane];
        strip->layer[lane] = strip->layer[lane] * CUBE_FACES + cube_project(direction, place);
        strip->coordinates[0].real[lane] = place[0];
        strip->coordinates[1].real[lane] = place[1];
    }
}

void strip_load(struct strip *strip, const struct plan *plan, unsigned first, unsigned count)
{
    const struct texture_request *request = plan->request;
    uint32_t last_layer = plan->image->layer_count / (plan->is_cube ? CUBE_FACES : 1) - 1;

    for (unsigned axis = 0; axis < 3; axis++) {
        load_registers(&strip->coordinates[axis], request->coordinates[axis], first, count);
        load_registers(strip->offsets[axis], plan->image->is_linear ? NULL : request->offsets[axis],
                       first, count);
        /* An offset has four bits. */
        if (request->offsets[axis])
            EACH_LANE
                strip->offsets[axis][lane] = ((strip->offsets[axis][lane] & 15) ^ 8) - 8;
    }
    load_registers(strip->layer, request->layer, first, count);
    load_registers(strip->level, request->level, first, count);
    if (request->integer_coordinates && (request->level || request->layer))
        strip_confine_integers(strip, plan);
    else if (!request->integer_coordinates && plan->image->level_count > 1)
        strip_choose_levels(strip, plan, first, count);
    if (request->layer)
        EACH_LANE
            strip->layer[lane] = strip->layer[lane] < last_layer ? strip->layer[lane] : last_layer;
    if (plan->is_cube)
        strip_project_cube(strip, count);
}

/* Samples come in pairs about the centre, and the outermost pair has what weight is left. */
bool strip_move_to_sample(struct strip *strip, const struct plan *plan, unsigned first,
                          unsigned count, unsigned sample, float shares[STRIP_LANES])
{
    unsigned pair = sample / 2;
    float distance = ((float)pair + 0.5F) * (sample % 2 ? -1.0F : 1.0F);
    bool is_needed = false;

    for (unsigned lane = 0; lane < count; lane++) {
        struct spread spread = spread_from_gradients(plan, first + lane);

        shares[lane] = clamp_real(spread.ratio / 2 - (float)pair, 0, 1) / spread.ratio;
        is_needed |= shares[lane] > 0;
        for (unsigned axis = 0; axis < 2; axis++) {
            float centre = f32_from_bits(plan->request->coordinates[axis][first + lane]);
            bool moves = shares[lane] > 0 && spread.ratio > 1;

            strip->coordinates[axis].real[lane] =
                moves ? centre + distance * spread.spacing[axis] : centre;
        }
    }
    return is_needed;
}

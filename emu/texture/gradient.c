#include "texture/gradient.h"

#include "texture/cube.h"

enum { MAX_ANISOTROPY = 16 };

/* The hardware's estimate of a vector's length. */
static float estimate_length(const float vector[3])
{
    float x = fabsf(vector[0]), y = fabsf(vector[1]), z = fabsf(vector[2]);
    float longest = fmaxf(fmaxf(x, y), z), shortest = fminf(fminf(x, y), z);

    return longest + fmaxf(fminf(x, y), fminf(fmaxf(x, y), z)) * (11.0F / 32) + shortest / 4;
}

/* Of a length cut to 8 bits of fraction. This is within 1/256 of the hardware's table. */
static float estimate_log2(float length)
{
    int exponent;
    float steps = floorf(frexpf(fminf(length, 0x1p30F), &exponent) * 2 * WHOLE);

    if (steps == 0)
        return -INFINITY;
    return (float)(exponent - 1) +
           (steps == WHOLE ? 0 : roundf(log2f((steps + 0.5F) / WHOLE) * WHOLE) / WHOLE);
}

/* The hardware's gradients have nine bits of fraction. */
static float shorten(float value)
{
    return f32_from_bits(bits_from_f32(value) & ~0x3fffU);
}

static void read_vector(const uint32_t *const registers[3], unsigned lane, float vector[3])
{
    for (unsigned axis = 0; axis < 3; axis++)
        vector[axis] = registers[axis] ? f32_from_bits(registers[axis][lane]) : 0;
}

struct spread spread_from_gradients(const struct plan *plan, unsigned lane)
{
    const struct texture_level *base = &plan->image->levels[0];
    const float sizes[3] = {(float)base->width, (float)base->height,
                            (float)(plan->is_cube ? base->width : base->depth)};
    float steps[4][3], longest = 0; /* the two gradients, then their diagonals, in texels */
    unsigned major = 0;

    for (unsigned i = 0; i < 2; i++) {
        float direction[3];

        read_vector(plan->request->gradients[i], lane, steps[i]);
        read_vector(plan->request->coordinates, lane, direction);
        if (plan->is_cube)
            cube_measure_step(direction, steps[i], steps[i]);
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        for (unsigned i = 0; i < 2; i++)
            steps[i][axis] = shorten(shorten(steps[i][axis]) * sizes[axis]);
        steps[2][axis] = (steps[0][axis] + steps[1][axis]) * (11.0F / 16);
        steps[3][axis] = (steps[0][axis] - steps[1][axis]) * (11.0F / 16);
    }
    for (unsigned i = 0; i < 4; i++) {
        float length = estimate_length(steps[i]);

        if (length > longest) {
            longest = length;
            major = i;
        }
    }

    struct spread spread = {.ratio = 1};

    if (plan->is_anisotropic) {
        float area = fabsf(steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0]);
        float limit = fminf((float)(plan->sampler->max_anisotropy & ~1U), MAX_ANISOTROPY);

        spread.ratio = fmaxf(clamp_real(longest / fmaxf(area / longest, 1), 0, limit), 1);
        for (unsigned axis = 0; axis < 2; axis++)
            spread.spacing[axis] = steps[major][axis] / sizes[axis] / fmaxf(spread.ratio, 2);
    }
    spread.level = estimate_log2(longest / spread.ratio);
    return spread;
}

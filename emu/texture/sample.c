#include "texture/sample.h"

#include "texture/cube.h"
#include "texture/quad.h"
#include "texture/texel.h"

/* Takes texels past an edge from the next face. The three at a corner share the fourth's weight. */
static void quad_join_faces(struct quad *quad, const struct plan *plan, const struct strip *strip,
                            const struct axis *axes, int32_t upper)
{
    EACH_LANE {
        const struct texture_level *level = level_of_lane(plan, strip, lane, upper);
        int32_t ends[2] = {-1, (int32_t)level->width};

        for (unsigned corner = 0; corner < 4; corner++) {
            int32_t x = axes[0].indices[corner & 1][lane], y = axes[1].indices[corner >> 1][lane];

            if (x >= 0 && y >= 0)
                continue;
            quad->addresses[corner][lane] =
                cube_find_neighbour(level, plan->texel_bytes, strip->layer[lane],
                                    x < 0 ? ends[corner & 1] : x, y < 0 ? ends[corner >> 1] : y);
            if (x >= 0 || y >= 0)
                continue;

            int32_t third = (quad->weights[corner][lane] + 1) / 3;

            quad->weights[corner ^ 1][lane] += third;
            quad->weights[corner ^ 2][lane] += third;
            quad->weights[corner ^ 3][lane] += quad->weights[corner][lane] - 2 * third;
            quad->weights[corner][lane] = 0;
        }
    }
}

/* The weight that one quad has in all. */
STEP void totals_find(int32_t *restrict totals, const struct plan *plan, const struct strip *strip,
                      const struct axis *depth, int32_t upper, unsigned slice)
{
    int32_t mask = plan->blends_levels ? WHOLE - 1 : 0;

    EACH_LANE
        totals[lane] = upper ? strip->level[lane] & mask : WHOLE - (strip->level[lane] & mask);
    if (plan->is_volume && plan->blends_texels) {
        EACH_LANE {
            int32_t near = weight_share(totals[lane], WHOLE - depth->fraction[lane]);

            totals[lane] = slice ? totals[lane] - near : near;
        }
    }
}

STEP void quad_note_touched(struct quad *restrict quad, const struct plan *plan,
                            const struct strip *strip, const struct axis *axes, int32_t upper,
                            unsigned slice)
{
    EACH_LANE {
        uint32_t corners = 1;

        if (plan->blends_texels)
            corners = (axes[0].fraction[lane] ? 3U : 1U) * (axes[1].fraction[lane] ? 5U : 1U);
        corners = slice && !axes[2].fraction[lane] ? 0 : corners;
        quad->touched[lane] = upper && !(strip->level[lane] & (WHOLE - 1)) ? 0 : corners;
    }
}

/* Blending levels without blending texels: a quad with all its weight in one corner. */
STEP void quad_from_point(struct quad *restrict quad, const int32_t *totals)
{
    memset(quad->weights, 0, sizeof quad->weights);
    memcpy(quad->weights[0], totals, sizeof quad->weights[0]);
    for (unsigned corner = 1; corner < 4; corner++)
        memcpy(quad->addresses[corner], quad->addresses[0], sizeof quad->addresses[0]);
}

STEP unsigned find_quads(const struct plan *plan, const struct strip *strip, struct quad *quads)
{
    struct quad *quad = quads;

    for (int32_t upper = 0; upper <= plan->blends_levels; upper++) {
        struct placement placement;
        struct axis axes[3];
        int32_t totals[STRIP_LANES];

        placement_find(&placement, plan, strip, upper);
        row_clear(axes[2].indices[0]);
        for (unsigned i = 0; i < 2U + plan->is_volume; i++)
            axis_find(&axes[i], plan, strip, &placement, i);
        for (unsigned slice = 0; slice <= (plan->is_volume && plan->blends_texels);
             slice++, quad++) {
            quad_address(quad, plan, &placement, axes, slice);
            if (!plan_has_corners(plan))
                continue;
            totals_find(totals, plan, strip, &axes[2], upper, slice);
            if (plan->blends_texels)
                quad_weigh(quad, totals, axes);
            else
                quad_from_point(quad, totals);
            if (plan->image->kind == TEXTURE_CHANNEL_FLOAT || plan->sampler->srgb)
                quad_note_touched(quad, plan, strip, axes, upper, slice);
            if (plan->is_seamless)
                quad_join_faces(quad, plan, strip, axes, upper);
        }
    }
    return (unsigned)(quad - quads);
}

STEP bool plan_wants(const struct plan *plan, unsigned channel)
{
    return channel < plan->image->channel_count && plan->request->results[channel];
}

STEP void blend_quads(const struct plan *plan, const struct quad *quads, unsigned count,
                      uint32_t results[4][STRIP_LANES])
{
    struct texels texels[4];
    struct sum sums[4];

    for (unsigned i = 0; i < count; i++) {
        for (unsigned corner = 0; corner < 4; corner++)
            texels_load(&texels[corner], plan, quads[i].addresses[corner]);
        for (unsigned channel = 0; channel < 4; channel++) {
            if (!plan_wants(plan, channel))
                continue;
            sum_add(&sums[channel], plan, &quads[i], texels, channel, i == 0);
            if (i == count - 1)
                sum_finish(results[channel], plan, &sums[channel], channel);
        }
    }
}

STEP void read_quads(const struct plan *plan, const struct quad *quads, unsigned count,
                     uint32_t results[4][STRIP_LANES])
{
    static const unsigned gather_order[4] = {2, 3, 1, 0};
    const struct texture_request *request = plan->request;
    struct texels texels;

    if (plan_has_corners(plan) && !request->is_gather) {
        blend_quads(plan, quads, count, results);
        return;
    }
    for (unsigned i = 0; i < 4; i++) {
        unsigned channel = request->is_gather ? request->gather_channel : i;

        if (i == 0 || (request->is_gather && plan->blends_texels))
            texels_load(&texels, plan, quads->addresses[plan->blends_texels ? gather_order[i] : 0]);
        if (channel < plan->image->channel_count && request->results[i])
            channel_read(results[i], plan, &texels, channel);
    }
}

#define SAMPLING_CODE(name, attributes)                                                        \
    attributes static unsigned name##_find(const struct plan *plan, const struct strip *strip, \
                                           struct quad quads[MAX_QUADS])                       \
    {                                                                                          \
        return find_quads(plan, strip, quads);                                                 \
    }                                                                                          \
    attributes static void name##_read(const struct plan *plan, const struct quad *quads,      \
                                       unsigned count, uint32_t results[4][STRIP_LANES])       \
    {                                                                                          \
        read_quads(plan, quads, count, results);                                               \
    }                                                                                          \
    static const struct sampling_code name = {name##_find, name##_read};

SAMPLING_CODE(portable, )
#ifdef __x86_64__
SAMPLING_CODE(avx2, __attribute__((target("avx2"))))
SAMPLING_CODE(avx512, __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw"))))
#endif

const struct sampling_code *sampling_code_for_this_cpu(void)
{
#ifdef __x86_64__
    /* Every CPU with the second of these has the other extensions named above. */
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
        return &avx512;
    if (__builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    return &portable;
}

#include "d3d9/state.h"

void state9_keep_lights(struct state9 *state, size_t count)
{
    struct light9 *light, *next;
    size_t seen = 0;

    HASH_ITER (hh, state->lights, light, next) {
        if (seen++ < count)
            continue;
        HASH_DEL(state->lights, light);
        free(light);
    }
}

void state9_clear(struct state9 *state)
{
    for (size_t i = 0; i < SLOT_COUNT; i++)
        com_assign(&state->objects[i], NULL);
    state9_keep_lights(state, 0);
}

struct light9 *state9_find_light(const struct state9 *state, DWORD index)
{
    struct light9 *light;

    HASH_FIND(hh, state->lights, &index, sizeof index, light);
    return light;
}

struct light9 *state9_ensure_light(struct state9 *state, DWORD index)
{
    struct light9 *light = state9_find_light(state, index);

    if (light)
        return light;
    light = calloc(1, sizeof *light);
    if (light) {
        light->index = index;
        light->light = (D3DLIGHT9){
            .Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {1, 1, 1, 0}, .Direction = {0, 0, 1}};
        HASH_ADD(hh, state->lights, index, sizeof index, light);
    }
    if (light && HASH_ADDED(light))
        return light;
    free(light);
    fail_no_memory();
    return NULL;
}

static size_t field_offset(const struct state9 *state, const void *field)
{
    return (size_t)((const char *)field - (const char *)&state->values);
}

void state_block9_choose(struct state_block9 *block, const void *field, size_t size)
{
    memset(block->word_is_chosen + field_offset(&block->state, field) / sizeof(DWORD), true,
           size / sizeof(DWORD));
}

void *state_block9_choose_like(struct state_block9 *block, const struct state9 *state,
                               const void *field, size_t size)
{
    void *own = (char *)&block->state.values + field_offset(state, field);

    state_block9_choose(block, own, size);
    return own;
}

HRESULT sampler9_find(DWORD number, unsigned *place)
{
    const bool is_for_vertices = number >= D3DDMAPSAMPLER && number <= D3DVERTEXTEXTURESAMPLER3;

    *place = is_for_vertices ? number - D3DDMAPSAMPLER + PIXEL_SAMPLER_COUNT : number;
    return is_for_vertices ? D3D_OK : result9_in_range(number, PIXEL_SAMPLER_COUNT, "sampler");
}

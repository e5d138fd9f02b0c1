/* State blocks. Capture and Apply are one copy of the chosen states, in opposite directions. */
#include "d3d9/defaults.h"
#include "d3d9/device_methods.h"

/* Gives `to` every light that `from` has, or else none. */
static HRESULT lights_ensure(struct state9 *to, const struct state9 *from)
{
    const size_t count_before = HASH_COUNT(to->lights);

    for (const struct light9 *light = from->lights; light; light = light->hh.next) {
        if (!state9_ensure_light(to, light->index)) {
            state9_keep_lights(to, count_before);
            return E_OUTOFMEMORY;
        }
    }
    return D3D_OK;
}

static HRESULT lights_copy(const struct state_block9 *block, struct state9 *to,
                           const struct state9 *from)
{
    TRY_RESULT(lights_ensure(to, &block->state));
    for (const struct light9 *chosen = block->state.lights; chosen; chosen = chosen->hh.next) {
        const struct light9 *source = state9_find_light(from, chosen->index);
        struct light9 *target = state9_find_light(to, chosen->index);

        if (source && chosen->light_is_chosen)
            target->light = source->light;
        if (source && chosen->switch_is_chosen)
            target->is_enabled = source->is_enabled;
    }
    return D3D_OK;
}

static HRESULT recording_check(const struct device9 *device)
{
    if (device->recording)
        return INVALID_CALL("a state block is being recorded; call EndStateBlock first");
    return D3D_OK;
}

static HRESULT chosen_copy(const struct state_block9 *block, struct state9 *to,
                           const struct state9 *from)
{
    const struct device9 *device = device9_use(block->object.parent);

    if (device->object.graphics.is_dead)
        return device9_check_health(device);
    TRY_RESULT(recording_check(device));
    TRY_RESULT(lights_copy(block, to, from));
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        if (block->slot_is_chosen[i])
            com_assign(&to->objects[i], from->objects[i]);
    }
    for (size_t i = 0; i < ARRAY_SIZE(block->word_is_chosen); i++) {
        const size_t offset = i * sizeof(DWORD);

        if (block->word_is_chosen[i])
            memcpy((char *)&to->values + offset, (const char *)&from->values + offset,
                   sizeof(DWORD));
    }
    return D3D_OK;
}

static HRESULT block_Capture(struct com_object *self)
{
    struct state_block9 *block = (struct state_block9 *)self;

    return chosen_copy(block, &block->state, &device9_of(self)->state);
}

static HRESULT block_Apply(struct com_object *self)
{
    const struct state_block9 *block = (struct state_block9 *)self;

    return chosen_copy(block, &device9_of(self)->state, &block->state);
}

static void block_destroy(struct com_object *self)
{
    state9_clear(&((struct state_block9 *)self)->state);
}

static const struct IDirect3DStateBlock9_methods block_methods = {
    .GetDevice = child9_GetDevice,
    .Capture = block_Capture,
    .Apply = block_Apply,
};

COM_STATIC_CLASS(state_block9_class) = {
    .name = "state block",
    .size = sizeof(struct state_block9),
    .faces = {COM_FACE(IDirect3DStateBlock9, &block_methods)},
    .destroy = block_destroy,
};

static HRESULT block_fill(struct state_block9 *block, D3DSTATEBLOCKTYPE type)
{
    state_block9_choose_type(block, type);
    if (type != D3DSBT_PIXELSTATE)
        TRY_RESULT(lights_ensure(&block->state, &device9_of(&block->object)->state));
    for (struct light9 *light = block->state.lights; light; light = light->hh.next)
        light->light_is_chosen = light->switch_is_chosen = true;
    return block_Capture(&block->object);
}

HRESULT device9_CreateStateBlock(struct com_object *self, D3DSTATEBLOCKTYPE type,
                                 IDirect3DStateBlock9 **created)
{
    TRY_RESULT(GIVE(created, NULL));
    if (type < D3DSBT_ALL || type > D3DSBT_VERTEXSTATE)
        return INVALID_CALL("%u is not a type of state block", type);

    struct state_block9 *block = com_create(&state_block9_class, self);
    if (!block)
        return E_OUTOFMEMORY;

    const HRESULT result = block_fill(block, type);
    if (FAILED(result))
        com_Release(&block->object);
    else
        *created = COM_POINTER(IDirect3DStateBlock9, &block->object);
    return result;
}

HRESULT device9_BeginStateBlock(struct com_object *self)
{
    struct device9 *device = device9_use(self);

    TRY_RESULT(recording_check(device));
    device->recording = com_create_held(&state_block9_class, self);
    return device->recording ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT device9_EndStateBlock(struct com_object *self, IDirect3DStateBlock9 **block)
{
    struct device9 *device = device9_use(self);

    if (!device->recording)
        return INVALID_CALL("BeginStateBlock has not been called");
    TRY_RESULT(GIVE(block, COM_SHARE(IDirect3DStateBlock9, &device->recording->object)));
    com_drop(&device->recording->object);
    device->recording = NULL;
    return D3D_OK;
}

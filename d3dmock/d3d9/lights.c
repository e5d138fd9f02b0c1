/* Lights, which a program may number as it likes. */
#include "d3d9/device_methods.h"

static struct light9 *light_to_change(struct com_object *self, DWORD index)
{
    struct device9 *device = device9_use(self);

    return state9_ensure_light(device->recording ? &device->recording->state : &device->state,
                               index);
}

static const struct light9 *light_to_read(struct com_object *self, DWORD index)
{
    const struct light9 *light = state9_find_light(&device9_use(self)->state, index);

    if (!light)
        reason_set("light %u has never been set or enabled", index);
    return light;
}

HRESULT device9_SetLight(struct com_object *self, DWORD index, const D3DLIGHT9 *value)
{
    TRY_RESULT(result9_given(value, "the light"));
    if (value->Type < D3DLIGHT_POINT || value->Type > D3DLIGHT_DIRECTIONAL)
        return INVALID_CALL("%u is not a type of light", value->Type);

    struct light9 *light = light_to_change(self, index);
    if (!light)
        return E_OUTOFMEMORY;
    light->light = *value;
    light->light_is_chosen = true;
    return D3D_OK;
}

HRESULT device9_GetLight(struct com_object *self, DWORD index, D3DLIGHT9 *value)
{
    const struct light9 *light = light_to_read(self, index);

    return light ? GIVE(value, light->light) : D3DERR_INVALIDCALL;
}

HRESULT device9_LightEnable(struct com_object *self, DWORD index, BOOL is_enabled)
{
    struct light9 *light = light_to_change(self, index);

    if (!light)
        return E_OUTOFMEMORY;
    light->is_enabled = is_enabled;
    light->switch_is_chosen = true;
    return D3D_OK;
}

HRESULT device9_GetLightEnable(struct com_object *self, DWORD index, BOOL *is_enabled)
{
    enum { WINDOWS_ENABLED = 128 }; /* what Windows gives in place of TRUE */
    const struct light9 *light = light_to_read(self, index);

    return light ? GIVE(is_enabled, light->is_enabled ? WINDOWS_ENABLED : 0) : D3DERR_INVALIDCALL;
}

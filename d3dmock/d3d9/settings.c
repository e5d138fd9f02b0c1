/* States that are plain values. Each getter returns what its setter stored. */
#include "d3d9/device_methods.h"

static struct values9 *values_of(struct com_object *device)
{
    return &device9_use(device)->state.values;
}

#define SET(device, field, value) device9_set(device9_use(device), field, value, sizeof *(field))

HRESULT device9_SetRenderState(struct com_object *self, D3DRENDERSTATETYPE state, DWORD value)
{
    TRY_RESULT(result9_in_range(state, RENDER_STATE_COUNT, "render state"));
    return SET(self, &values_of(self)->render[state], &value);
}

HRESULT device9_GetRenderState(struct com_object *self, D3DRENDERSTATETYPE state, DWORD *value)
{
    TRY_RESULT(result9_in_range(state, RENDER_STATE_COUNT, "render state"));
    return GIVE(value, values_of(self)->render[state]);
}

static HRESULT sampler_state_find(struct com_object *device, DWORD sampler,
                                  D3DSAMPLERSTATETYPE state, DWORD **field)
{
    unsigned place;

    TRY_RESULT(sampler9_find(sampler, &place));
    TRY_RESULT(result9_in_range(state, SAMPLER_STATE_COUNT, "sampler state"));
    *field = &values_of(device)->samplers[place][state];
    return D3D_OK;
}

HRESULT device9_SetSamplerState(struct com_object *self, DWORD sampler, D3DSAMPLERSTATETYPE state,
                                DWORD value)
{
    DWORD *field;

    TRY_RESULT(sampler_state_find(self, sampler, state, &field));
    return SET(self, field, &value);
}

HRESULT device9_GetSamplerState(struct com_object *self, DWORD sampler, D3DSAMPLERSTATETYPE state,
                                DWORD *value)
{
    DWORD *field;

    TRY_RESULT(sampler_state_find(self, sampler, state, &field));
    return GIVE(value, *field);
}

static HRESULT stage_state_check(DWORD stage, D3DTEXTURESTAGESTATETYPE state)
{
    TRY_RESULT(result9_in_range(stage, STAGE_COUNT, "texture stage"));
    return result9_in_range(state, STAGE_STATE_COUNT, "texture stage state");
}

HRESULT device9_SetTextureStageState(struct com_object *self, DWORD stage,
                                     D3DTEXTURESTAGESTATETYPE state, DWORD value)
{
    TRY_RESULT(stage_state_check(stage, state));
    return SET(self, &values_of(self)->stages[stage][state], &value);
}

HRESULT device9_GetTextureStageState(struct com_object *self, DWORD stage,
                                     D3DTEXTURESTAGESTATETYPE state, DWORD *value)
{
    TRY_RESULT(stage_state_check(stage, state));
    return GIVE(value, values_of(self)->stages[stage][state]);
}

static HRESULT transform_find(struct com_object *device, D3DTRANSFORMSTATETYPE state,
                              D3DMATRIX **field)
{
    const DWORD world = state - D3DTS_WORLD;
    D3DMATRIX *transforms = values_of(device)->transforms;

    *field = transforms;
    if (world < WORLD_MATRIX_COUNT)
        *field += NAMED_TRANSFORM_COUNT + world;
    else if ((DWORD)state < NAMED_TRANSFORM_COUNT)
        *field += state;
    else
        return INVALID_CALL("%u is not a transform state", state);
    return D3D_OK;
}

HRESULT device9_SetTransform(struct com_object *self, D3DTRANSFORMSTATETYPE state,
                             const D3DMATRIX *matrix)
{
    D3DMATRIX *field;

    TRY_RESULT(transform_find(self, state, &field));
    return SET(self, field, matrix);
}

HRESULT device9_GetTransform(struct com_object *self, D3DTRANSFORMSTATETYPE state,
                             D3DMATRIX *matrix)
{
    D3DMATRIX *field;

    TRY_RESULT(transform_find(self, state, &field));
    return GIVE(matrix, *field);
}

/* It changes the device even while a state block is being recorded. */
HRESULT device9_MultiplyTransform(struct com_object *self, D3DTRANSFORMSTATETYPE state,
                                  const D3DMATRIX *matrix)
{
    D3DMATRIX *field, product = {0};

    TRY_RESULT(transform_find(self, state, &field));
    TRY_RESULT(result9_given(matrix, "the matrix"));
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 4; column++) {
            for (size_t i = 0; i < 4; i++)
                product.m[row][column] += matrix->m[row][i] * field->m[i][column];
        }
    }
    *field = product;
    return D3D_OK;
}

HRESULT device9_SetViewport(struct com_object *self, const D3DVIEWPORT9 *viewport)
{
    return SET(self, &values_of(self)->viewport, viewport);
}

HRESULT device9_GetViewport(struct com_object *self, D3DVIEWPORT9 *viewport)
{
    return GIVE(viewport, values_of(self)->viewport);
}

HRESULT device9_SetScissorRect(struct com_object *self, const RECT *rect)
{
    return SET(self, &values_of(self)->scissor, rect);
}

HRESULT device9_GetScissorRect(struct com_object *self, RECT *rect)
{
    return GIVE(rect, values_of(self)->scissor);
}

HRESULT device9_SetMaterial(struct com_object *self, const D3DMATERIAL9 *material)
{
    return SET(self, &values_of(self)->material, material);
}

HRESULT device9_GetMaterial(struct com_object *self, D3DMATERIAL9 *material)
{
    return GIVE(material, values_of(self)->material);
}

HRESULT device9_SetClipPlane(struct com_object *self, DWORD index, const float *plane)
{
    TRY_RESULT(result9_in_range(index, CLIP_PLANE_COUNT, "clip plane"));
    return SET(self, &values_of(self)->clip_planes[index], plane);
}

HRESULT device9_GetClipPlane(struct com_object *self, DWORD index, float *plane)
{
    TRY_RESULT(result9_in_range(index, CLIP_PLANE_COUNT, "clip plane"));
    if (!plane)
        return result9_no_output();
    memcpy(plane, values_of(self)->clip_planes[index], sizeof(float[4]));
    return D3D_OK;
}

HRESULT device9_SetClipStatus(struct com_object *self, const D3DCLIPSTATUS9 *status)
{
    TRY_RESULT(result9_given(status, "the clip status"));
    device9_use(self)->clip_status = *status;
    return D3D_OK;
}

HRESULT device9_GetClipStatus(struct com_object *self, D3DCLIPSTATUS9 *status)
{
    return GIVE(status, device9_use(self)->clip_status);
}

HRESULT device9_SetNPatchMode(struct com_object *self, float segments)
{
    return SET(self, &values_of(self)->patch_segments, &segments);
}

float device9_GetNPatchMode(struct com_object *self)
{
    return values_of(self)->patch_segments;
}

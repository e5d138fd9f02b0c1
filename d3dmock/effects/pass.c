#include "effects/pass.h"

#include "effects/variable.h"
#include "hlsl/bytecode.h"

static struct pass *pass_from_self(struct com_object *self)
{
    return CONTAINER_OF(self, struct pass, object);
}

static BOOL pass_IsValid(struct com_object *self)
{
    return pass_from_self(self)->outline != NULL;
}

static HRESULT pass_GetDesc(struct com_object *self, D3D10_PASS_DESC *desc)
{
    static struct bytecode signature;
    const struct pass *pass = pass_from_self(self);

    if (!pass->outline)
        return effect_fail_invalid("pass");
    if (!desc)
        return com_fail(E_INVALIDARG, "the description is NULL");
    *desc = (D3D10_PASS_DESC){.Name = effect_name(pass->effect, pass->outline->heading.name),
                              .Annotations = pass->outline->heading.annotation_count};
    if (pass->stages[EFFECT_VERTEX].shader) {
        signature = bytecode_header(0);
        desc->pIAInputSignature = (BYTE *)&signature;
        desc->IAInputSignatureSize = sizeof signature;
    }
    return S_OK;
}

static void stage_apply(ID3D10Device *device, enum effect_stage which,
                        const struct pass_stage *stage)
{
    const ID3D10DeviceVtbl *calls = device->lpVtbl;
    void (*const set_views[])(ID3D10Device *, UINT, UINT, ID3D10ShaderResourceView *const *) = {
        calls->VSSetShaderResources, calls->GSSetShaderResources, calls->PSSetShaderResources};

    if (which == EFFECT_VERTEX)
        calls->VSSetShader(device, COM_POINTER(ID3D10VertexShader, stage->shader));
    else if (which == EFFECT_GEOMETRY)
        calls->GSSetShader(device, COM_POINTER(ID3D10GeometryShader, stage->shader));
    else
        calls->PSSetShader(device, COM_POINTER(ID3D10PixelShader, stage->shader));

    for (UINT slot = 0; slot < RESOURCE_SLOT_COUNT; slot++) {
        if (stage->sources[slot]) {
            ID3D10ShaderResourceView *view =
                COM_POINTER(ID3D10ShaderResourceView, *stage->sources[slot]);

            set_views[which](device, slot, 1, &view);
        }
    }
}

static HRESULT pass_Apply(struct com_object *self, UINT flags UNUSED)
{
    const struct pass *pass = pass_from_self(self);

    if (!pass->outline)
        return effect_fail_invalid("pass");
    for (enum effect_stage which = 0; which < EFFECT_STAGE_COUNT; which++) {
        if (pass->stages[which].is_set)
            stage_apply(pass->effect->device, which, &pass->stages[which]);
    }
    return S_OK;
}

static void pass_destroy(struct com_object *self)
{
    for (enum effect_stage which = 0; which < EFFECT_STAGE_COUNT; which++) {
        if (pass_from_self(self)->stages[which].shader)
            com_Release(pass_from_self(self)->stages[which].shader);
    }
}

static const struct ID3D10EffectPass_methods pass_methods = {
    .IsValid = pass_IsValid,
    .GetDesc = pass_GetDesc,
    .Apply = pass_Apply,
};

COM_STATIC_CLASS(effect_pass_class) = {
    .name = "effect pass",
    .size = sizeof(struct pass),
    .faces = {COM_FACE(ID3D10EffectPass, &pass_methods)},
    .destroy = pass_destroy,
};

static HRESULT stage_create_shader(ID3D10Device *device, enum effect_stage which,
                                   struct pass_stage *stage)
{
    const struct bytecode code = bytecode_header(0);
    union {
        ID3D10VertexShader *vertex;
        ID3D10GeometryShader *geometry;
        ID3D10PixelShader *pixel;
        void *any;
    } shader;
    HRESULT result;

    if (which == EFFECT_VERTEX)
        result = device->lpVtbl->CreateVertexShader(device, &code, sizeof code, &shader.vertex);
    else if (which == EFFECT_GEOMETRY)
        result = device->lpVtbl->CreateGeometryShader(device, &code, sizeof code, &shader.geometry);
    else
        result = device->lpVtbl->CreatePixelShader(device, &code, sizeof code, &shader.pixel);
    if (SUCCEEDED(result))
        stage->shader = com_from_pointer(shader.any, NULL, "the shader");
    return result;
}

static bool stage_try_place(struct pass_stage *stage, const struct variable *variable,
                            unsigned slot)
{
    const unsigned count = variable->symbol->element_count;

    for (unsigned i = slot; i < slot + count; i++) {
        if (i >= RESOURCE_SLOT_COUNT || stage->sources[i])
            return false;
    }
    for (unsigned i = 0; i < count; i++)
        stage->sources[slot + i] = &variable->views[i];
    return true;
}

static bool stage_place(struct pass_stage *stage, const struct variable *variable)
{
    if (variable->symbol->slot != NO_SLOT)
        return stage_try_place(stage, variable, (unsigned)variable->symbol->slot);
    for (unsigned slot = 0; slot < RESOURCE_SLOT_COUNT; slot++) {
        if (stage_try_place(stage, variable, slot))
            return true;
    }
    return false;
}

static HRESULT stage_place_reached(struct pass_stage *stage, const struct effect *effect,
                                   bool with_register)
{
    for (size_t i = 0; i < effect->variable_count; i++) {
        const struct variable *variable = effect->variables[i];
        const struct symbol *symbol = variable->symbol;

        if (variable->views && symbol->is_reached && (symbol->slot != NO_SLOT) == with_register &&
            !stage_place(stage, variable))
            return com_fail(E_FAIL, "'%.80s' has no free place among a shader's %d resource slots",
                            symbol->name, RESOURCE_SLOT_COUNT);
    }
    return S_OK;
}

static HRESULT stage_init(struct pass *pass, enum effect_stage which)
{
    const struct word_range argument = pass->outline->shaders[which];
    struct pass_stage *stage = &pass->stages[which];
    struct effect *effect = pass->effect;

    stage->is_set = argument.end > argument.first;
    if (!stage->is_set || strcmp(effect->outline.words[argument.first], "NULL") == 0 ||
        strcmp(effect->outline.words[argument.first], "0") == 0)
        return S_OK;
    if (outline_mark_reached(&effect->outline, argument) != STATUS_OK)
        return E_FAIL;
    /* Resources with no register take the lowest slots that are left, in order of declaration. */
    if (FAILED(stage_place_reached(stage, effect, true)) ||
        FAILED(stage_place_reached(stage, effect, false)))
        return E_FAIL;
    return stage_create_shader(effect->device, which, stage);
}

HRESULT pass_create(struct effect *effect, const struct outline_pass *outline,
                    struct pass **created)
{
    struct pass *pass = com_create_part(&effect_pass_class, &effect->object);
    HRESULT result = S_OK;

    if (!pass)
        return E_OUTOFMEMORY;
    pass->effect = effect;
    pass->outline = outline;
    *created = pass;
    for (enum effect_stage which = 0; outline && which < EFFECT_STAGE_COUNT && SUCCEEDED(result);
         which++)
        result = stage_init(pass, which);
    return result;
}

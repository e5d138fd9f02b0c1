/* ID3D10Effect, and its creation. */
#include "effects/pass.h"
#include "effects/technique.h"
#include "effects/variable.h"
#include "hlsl/bytecode.h"

#include <strings.h>

static struct effect *effect_from_self(struct com_object *self)
{
    return CONTAINER_OF(self, struct effect, object);
}

static BOOL effect_IsValid(struct com_object *self UNUSED)
{
    return TRUE;
}

static BOOL effect_IsPool(struct com_object *self UNUSED)
{
    return FALSE;
}

static HRESULT effect_GetDevice(struct com_object *self, ID3D10Device **device)
{
    if (!device)
        return com_fail(E_INVALIDARG, "there is nowhere to put the device");
    *device = COM_SHARE(ID3D10Device, self->parent);
    return S_OK;
}

static ID3D10EffectVariable *effect_GetVariableByIndex(struct com_object *self, UINT index)
{
    const struct effect *effect = effect_from_self(self);

    return COM_POINTER(ID3D10EffectVariable,
                       &effect->variables[min_u64(index, effect->variable_count)]->object);
}

static ID3D10EffectVariable *effect_GetVariableByName(struct com_object *self, const char *name)
{
    const struct effect *effect = effect_from_self(self);
    struct variable *const *variables = effect->variables;
    UINT index = 0;

    while (variables[index]->symbol &&
           !effect_name_equals(effect, variables[index]->symbol->name, name))
        index++;
    return effect_GetVariableByIndex(self, index);
}

static ID3D10EffectVariable *effect_GetVariableBySemantic(struct com_object *self,
                                                          const char *semantic)
{
    struct variable *const *variables = effect_from_self(self)->variables;
    UINT index = 0;

    for (; variables[index]->symbol; index++) {
        const char *own = effect_name(effect_from_self(self), variables[index]->symbol->semantic);

        if (own && semantic && strcasecmp(own, semantic) == 0)
            break;
    }
    return effect_GetVariableByIndex(self, index);
}

static ID3D10EffectTechnique *effect_GetTechniqueByIndex(struct com_object *self, UINT index)
{
    const struct effect *effect = effect_from_self(self);

    return COM_POINTER(
        ID3D10EffectTechnique,
        &effect->techniques[min_u64(index, effect->outline.technique_count)]->object);
}

static ID3D10EffectTechnique *effect_GetTechniqueByName(struct com_object *self, const char *name)
{
    const struct effect *effect = effect_from_self(self);
    struct technique *const *techniques = effect->techniques;
    UINT index = 0;

    while (techniques[index]->outline &&
           !effect_name_equals(effect, techniques[index]->outline->heading.name, name))
        index++;
    return effect_GetTechniqueByIndex(self, index);
}

static HRESULT effect_Optimize(struct com_object *self)
{
    effect_from_self(self)->is_optimized = true;
    return S_OK;
}

static BOOL effect_IsOptimized(struct com_object *self)
{
    return effect_from_self(self)->is_optimized;
}

static void effect_destroy(struct com_object *self)
{
    struct effect *effect = effect_from_self(self);

    free(effect->variables);
    free(effect->techniques);
    free(effect->passes);
    outline_free(&effect->outline);
}

static const struct ID3D10Effect_methods effect_methods = {
    .IsValid = effect_IsValid,
    .IsPool = effect_IsPool,
    .GetDevice = effect_GetDevice,
    .GetVariableByIndex = effect_GetVariableByIndex,
    .GetVariableByName = effect_GetVariableByName,
    .GetVariableBySemantic = effect_GetVariableBySemantic,
    .GetTechniqueByIndex = effect_GetTechniqueByIndex,
    .GetTechniqueByName = effect_GetTechniqueByName,
    .Optimize = effect_Optimize,
    .IsOptimized = effect_IsOptimized,
};

COM_STATIC_CLASS(effect_class) = {
    .name = "effect",
    .size = sizeof(struct effect),
    .faces = {COM_FACE(ID3D10Effect, &effect_methods)},
    .destroy = effect_destroy,
};

static bool effect_add_variables(struct effect *effect)
{
    const struct outline *outline = &effect->outline;

    for (size_t i = 0; i < outline->symbol_count; i++) {
        if (outline->symbols[i].is_hidden)
            continue;
        effect->variables[effect->variable_count] = variable_create(effect, &outline->symbols[i]);
        if (!effect->variables[effect->variable_count++])
            return false;
    }
    effect->variables[effect->variable_count] = variable_create(effect, NULL);
    return effect->variables[effect->variable_count] != NULL;
}

static HRESULT effect_add_parts(struct effect *effect)
{
    const struct outline *outline = &effect->outline;
    HRESULT result = S_OK;

    effect->variables = calloc(outline->symbol_count + 1, sizeof *effect->variables);
    effect->techniques = calloc(outline->technique_count + 1, sizeof *effect->techniques);
    effect->passes = calloc(outline->pass_count + 1, sizeof *effect->passes);
    if (!effect->variables || !effect->techniques || !effect->passes ||
        !effect_add_variables(effect))
        return com_fail(E_OUTOFMEMORY, "there is no memory for the effect's variables");
    for (size_t i = 0; i <= outline->technique_count; i++) {
        effect->techniques[i] =
            technique_create(effect, i < outline->technique_count ? &outline->techniques[i] : NULL);
        if (!effect->techniques[i])
            return E_OUTOFMEMORY;
    }
    for (size_t i = 0; i <= outline->pass_count && SUCCEEDED(result); i++)
        result = pass_create(effect, i < outline->pass_count ? &outline->passes[i] : NULL,
                             &effect->passes[i]);
    return result;
}

HRESULT impl_D3D10CreateEffectFromMemory(void *data, SIZE_T data_size, UINT flags UNUSED,
                                         ID3D10Device *device, ID3D10EffectPool *effect_pool,
                                         ID3D10Effect **created)
{
    struct com_object *parent = com_from_interface(device, &IID_ID3D10Device, "the device");
    const char *text;
    size_t text_size;

    if (!created)
        return com_fail(E_INVALIDARG, "there is nowhere to put the effect");
    *created = NULL;
    if (!parent)
        return D3DERR_INVALIDCALL;
    if (effect_pool)
        return com_fail(E_INVALIDARG, "%p is not an effect pool", (void *)effect_pool);
    if (!bytecode_find_text(data, data_size, &text, &text_size))
        return com_fail(E_FAIL,
                        "these %zu bytes are not from D3D10CompileEffectFromMemory, and an "
                        "effect that was compiled on Windows cannot be read",
                        data_size);

    struct effect *effect = com_create(&effect_class, parent);
    if (!effect)
        return E_OUTOFMEMORY;
    effect->device = device;

    const enum status status = outline_read(text, text_size, &effect->outline);
    const HRESULT result = status == STATUS_OK              ? effect_add_parts(effect)
                           : status == STATUS_OUT_OF_MEMORY ? E_OUTOFMEMORY
                                                            : E_FAIL;
    if (FAILED(result))
        com_Release(&effect->object);
    else
        *created = COM_POINTER(ID3D10Effect, &effect->object);
    return result;
}

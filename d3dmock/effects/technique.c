#include "effects/technique.h"

#include "effects/pass.h"

static struct technique *technique_from_self(struct com_object *self)
{
    return CONTAINER_OF(self, struct technique, object);
}

static BOOL technique_IsValid(struct com_object *self)
{
    return technique_from_self(self)->outline != NULL;
}

static HRESULT technique_GetDesc(struct com_object *self, D3D10_TECHNIQUE_DESC *desc)
{
    const struct outline_technique *outline = technique_from_self(self)->outline;

    if (!outline)
        return effect_fail_invalid("technique");
    if (!desc)
        return com_fail(E_INVALIDARG, "the description is NULL");
    *desc = (D3D10_TECHNIQUE_DESC){
        .Name = effect_name(technique_from_self(self)->effect, outline->heading.name),
        .Passes = (UINT)outline->pass_count,
        .Annotations = outline->heading.annotation_count};
    return S_OK;
}

static struct pass *technique_find_pass(const struct technique *technique, UINT index)
{
    const struct outline_technique *outline = technique->outline;
    const struct effect *effect = technique->effect;
    const bool exists = outline && index < outline->pass_count;

    return effect->passes[exists ? outline->first_pass + index : effect->outline.pass_count];
}

static ID3D10EffectPass *technique_GetPassByIndex(struct com_object *self, UINT index)
{
    return COM_POINTER(ID3D10EffectPass,
                       &technique_find_pass(technique_from_self(self), index)->object);
}

static ID3D10EffectPass *technique_GetPassByName(struct com_object *self, const char *name)
{
    const struct pass *pass;
    UINT index = 0;

    while ((pass = technique_find_pass(technique_from_self(self), index))->outline &&
           !effect_name_equals(pass->effect, pass->outline->heading.name, name))
        index++;
    return technique_GetPassByIndex(self, index);
}

static const struct ID3D10EffectTechnique_methods technique_methods = {
    .IsValid = technique_IsValid,
    .GetDesc = technique_GetDesc,
    .GetPassByIndex = technique_GetPassByIndex,
    .GetPassByName = technique_GetPassByName,
};

COM_STATIC_CLASS(effect_technique_class) = {
    .name = "effect technique",
    .size = sizeof(struct technique),
    .faces = {COM_FACE(ID3D10EffectTechnique, &technique_methods)},
};

struct technique *technique_create(struct effect *effect, const struct outline_technique *outline)
{
    struct technique *technique = com_create_part(&effect_technique_class, &effect->object);

    if (technique) {
        technique->effect = effect;
        technique->outline = outline;
    }
    return technique;
}

#include "effects/variable.h"

static struct variable *variable_from_self(struct com_object *self)
{
    return CONTAINER_OF(self, struct variable, object);
}

static BOOL variable_IsValid(struct com_object *self)
{
    return variable_from_self(self)->symbol != NULL;
}

static struct com_object *variable_as(struct com_object *self, enum symbol_kind kind)
{
    const struct variable *variable = variable_from_self(self);
    const struct effect *effect = variable->effect;

    if (variable->symbol && variable->symbol->kind == kind)
        return self;
    return &effect->variables[effect->variable_count]->object;
}

static ID3D10EffectScalarVariable *variable_AsScalar(struct com_object *self)
{
    return COM_POINTER(ID3D10EffectScalarVariable, variable_as(self, SYMBOL_SCALAR));
}

static ID3D10EffectVectorVariable *variable_AsVector(struct com_object *self)
{
    return COM_POINTER(ID3D10EffectVectorVariable, variable_as(self, SYMBOL_VECTOR));
}

static ID3D10EffectMatrixVariable *variable_AsMatrix(struct com_object *self)
{
    return COM_POINTER(ID3D10EffectMatrixVariable, variable_as(self, SYMBOL_MATRIX));
}

static ID3D10EffectShaderResourceVariable *variable_AsShaderResource(struct com_object *self)
{
    return COM_POINTER(ID3D10EffectShaderResourceVariable, variable_as(self, SYMBOL_RESOURCE));
}

static HRESULT values_check(struct com_object *self, const void *values)
{
    if (!variable_IsValid(self))
        return effect_fail_invalid("variable");
    return values ? S_OK : com_fail(E_INVALIDARG, "the pointer to the values is NULL");
}

static HRESULT variable_SetRawValue(struct com_object *self, void *data, UINT offset UNUSED,
                                    UINT count UNUSED)
{
    return values_check(self, data);
}

static HRESULT variable_SetFloat(struct com_object *self, float value)
{
    return values_check(self, &value);
}

static HRESULT variable_SetInt(struct com_object *self, int value)
{
    return values_check(self, &value);
}

static HRESULT variable_SetFloatVector(struct com_object *self, float *values)
{
    return values_check(self, values);
}

static HRESULT variable_SetIntVector(struct com_object *self, int *values)
{
    return values_check(self, values);
}

static HRESULT variable_SetFloatArray(struct com_object *self, float *values, UINT offset,
                                      UINT count)
{
    return variable_SetRawValue(self, values, offset, count);
}

static HRESULT variable_SetIntArray(struct com_object *self, int *values, UINT offset, UINT count)
{
    return variable_SetRawValue(self, values, offset, count);
}

static HRESULT elements_check(struct com_object *self, const void *views, UINT offset, UINT count)
{
    const struct symbol *symbol = variable_from_self(self)->symbol;
    const HRESULT result = values_check(self, views);

    if (FAILED(result) || range_fits(offset, count, symbol->element_count))
        return result;
    return com_fail(E_INVALIDARG, "'%.80s' has %u element(s), too few for %u from index %u",
                    symbol->name, symbol->element_count, count, offset);
}

/* The reference is a public one, as on Windows. The private one outlasts a caller's mistake. */
static void view_assign(struct com_object **element, struct com_object *view)
{
    if (view)
        com_AddRef(view);
    if (*element)
        com_Release(*element);
    com_assign(element, view);
}

static HRESULT variable_SetResourceArray(struct com_object *self, ID3D10ShaderResourceView **views,
                                         UINT offset, UINT count)
{
    const HRESULT result = elements_check(self, views, offset, count);
    struct com_object *found[RESOURCE_SLOT_COUNT];

    if (FAILED(result))
        return result;
    for (UINT i = 0; i < count; i++) {
        found[i] = com_from_interface(views[i], &IID_ID3D10ShaderResourceView, "the view");
        if (views[i] && !found[i])
            return E_INVALIDARG;
    }
    for (UINT i = 0; i < count; i++)
        com_hold(found[i]);
    for (UINT i = 0; i < count; i++) {
        view_assign(&variable_from_self(self)->views[offset + i], found[i]);
        com_drop(found[i]);
    }
    return S_OK;
}

static HRESULT variable_GetResourceArray(struct com_object *self, ID3D10ShaderResourceView **views,
                                         UINT offset, UINT count)
{
    const HRESULT result = elements_check(self, views, offset, count);

    for (UINT i = 0; SUCCEEDED(result) && i < count; i++)
        views[i] = COM_SHARE(ID3D10ShaderResourceView, variable_from_self(self)->views[offset + i]);
    return result;
}

static HRESULT variable_SetResource(struct com_object *self, ID3D10ShaderResourceView *view)
{
    return variable_SetResourceArray(self, &view, 0, 1);
}

static HRESULT variable_GetResource(struct com_object *self, ID3D10ShaderResourceView **view)
{
    return variable_GetResourceArray(self, view, 0, 1);
}

static void variable_destroy(struct com_object *self)
{
    struct variable *variable = variable_from_self(self);

    for (unsigned i = 0; i < variable->view_count; i++)
        view_assign(&variable->views[i], NULL);
    free(variable->views);
}

#define VARIABLE_SLOTS                                                                         \
    .IsValid = variable_IsValid, .AsScalar = variable_AsScalar, .AsVector = variable_AsVector, \
    .AsMatrix = variable_AsMatrix, .AsShaderResource = variable_AsShaderResource,              \
    .SetRawValue = variable_SetRawValue

static const struct ID3D10EffectVariable_methods variable_methods = {VARIABLE_SLOTS};

static const struct ID3D10EffectScalarVariable_methods scalar_methods = {
    VARIABLE_SLOTS,
    .SetFloat = variable_SetFloat,
    .SetInt = variable_SetInt,
    .SetBool = variable_SetInt,
    .SetFloatArray = variable_SetFloatArray,
    .SetIntArray = variable_SetIntArray,
    .SetBoolArray = variable_SetIntArray,
};

static const struct ID3D10EffectVectorVariable_methods vector_methods = {
    VARIABLE_SLOTS,
    .SetFloatVector = variable_SetFloatVector,
    .SetIntVector = variable_SetIntVector,
    .SetBoolVector = variable_SetIntVector,
    .SetFloatVectorArray = variable_SetFloatArray,
    .SetIntVectorArray = variable_SetIntArray,
    .SetBoolVectorArray = variable_SetIntArray,
};

static const struct ID3D10EffectMatrixVariable_methods matrix_methods = {
    VARIABLE_SLOTS,
    .SetMatrix = variable_SetFloatVector,
    .SetMatrixTranspose = variable_SetFloatVector,
    .SetMatrixArray = variable_SetFloatArray,
    .SetMatrixTransposeArray = variable_SetFloatArray,
};

static const struct ID3D10EffectShaderResourceVariable_methods resource_methods = {
    VARIABLE_SLOTS,
    .SetResource = variable_SetResource,
    .GetResource = variable_GetResource,
    .SetResourceArray = variable_SetResourceArray,
    .GetResourceArray = variable_GetResourceArray,
};

COM_STATIC_CLASS(effect_variable_class) = {
    .name = "effect variable",
    .size = sizeof(struct variable),
    .faces = {COM_FACE(ID3D10EffectVariable, &variable_methods),
              COM_FACE(ID3D10EffectScalarVariable, &scalar_methods),
              COM_FACE(ID3D10EffectVectorVariable, &vector_methods),
              COM_FACE(ID3D10EffectMatrixVariable, &matrix_methods),
              COM_FACE(ID3D10EffectShaderResourceVariable, &resource_methods)},
    .destroy = variable_destroy,
};

struct variable *variable_create(struct effect *effect, const struct symbol *symbol)
{
    struct variable *variable = com_create_part(&effect_variable_class, &effect->object);

    if (!variable)
        return NULL;
    variable->effect = effect;
    variable->symbol = symbol;
    if (symbol && symbol->kind == SYMBOL_RESOURCE) {
        variable->views = calloc(symbol->element_count, sizeof *variable->views);
        if (!variable->views)
            return NULL;
        variable->view_count = symbol->element_count;
    }
    return variable;
}

/* Shader constants. They are stored and given back, and no shader runs with them. */
#include "d3d9/device_methods.h"

/* One array of registers. */
struct bank {
    struct device9 *device;
    char *registers;
    size_t register_size, count;
};

enum stage { VERTEX, PIXEL };
enum kind { FLOATS, INTEGERS, BOOLEANS };

static struct bank bank_of(struct com_object *self, enum stage stage, enum kind kind)
{
    struct device9 *device = device9_use(self);
    struct values9 *values = &device->state.values;
    struct constants9 *all = stage == PIXEL ? &values->pixel_constants : &values->vertex_constants;

    if (kind == FLOATS)
        return (struct bank){device, (char *)all->floats, sizeof *all->floats,
                             stage == PIXEL ? PIXEL_FLOAT_CONSTANT_COUNT
                                            : VERTEX_FLOAT_CONSTANT_COUNT};
    if (kind == INTEGERS)
        return (struct bank){device, (char *)all->integers, sizeof *all->integers,
                             SMALL_CONSTANT_COUNT};
    return (struct bank){device, (char *)all->booleans, sizeof *all->booleans,
                         SMALL_CONSTANT_COUNT};
}

static HRESULT range_check(const struct bank *bank, UINT first, UINT count)
{
    if (range_fits(first, count, bank->count))
        return D3D_OK;
    return INVALID_CALL("%u registers from number %u were named, but there are %zu", count, first,
                        bank->count);
}

static HRESULT bank_write(struct bank bank, UINT first, const void *data, UINT count)
{
    TRY_RESULT(range_check(&bank, first, count));
    return device9_set(bank.device, bank.registers + first * bank.register_size, data,
                       count * bank.register_size);
}

static HRESULT bank_read(struct bank bank, UINT first, void *data, UINT count)
{
    TRY_RESULT(range_check(&bank, first, count));
    if (!data)
        return result9_no_output();
    memcpy(data, bank.registers + first * bank.register_size, count * bank.register_size);
    return D3D_OK;
}

HRESULT device9_SetVertexShaderConstantF(struct com_object *self, UINT first, const float *data,
                                         UINT count)
{
    return bank_write(bank_of(self, VERTEX, FLOATS), first, data, count);
}

HRESULT device9_GetVertexShaderConstantF(struct com_object *self, UINT first, float *data,
                                         UINT count)
{
    return bank_read(bank_of(self, VERTEX, FLOATS), first, data, count);
}

HRESULT device9_SetVertexShaderConstantI(struct com_object *self, UINT first, const int *data,
                                         UINT count)
{
    return bank_write(bank_of(self, VERTEX, INTEGERS), first, data, count);
}

HRESULT device9_GetVertexShaderConstantI(struct com_object *self, UINT first, int *data, UINT count)
{
    return bank_read(bank_of(self, VERTEX, INTEGERS), first, data, count);
}

HRESULT device9_SetVertexShaderConstantB(struct com_object *self, UINT first, const BOOL *data,
                                         UINT count)
{
    return bank_write(bank_of(self, VERTEX, BOOLEANS), first, data, count);
}

HRESULT device9_GetVertexShaderConstantB(struct com_object *self, UINT first, BOOL *data,
                                         UINT count)
{
    return bank_read(bank_of(self, VERTEX, BOOLEANS), first, data, count);
}

HRESULT device9_SetPixelShaderConstantF(struct com_object *self, UINT first, const float *data,
                                        UINT count)
{
    return bank_write(bank_of(self, PIXEL, FLOATS), first, data, count);
}

HRESULT device9_GetPixelShaderConstantF(struct com_object *self, UINT first, float *data,
                                        UINT count)
{
    return bank_read(bank_of(self, PIXEL, FLOATS), first, data, count);
}

HRESULT device9_SetPixelShaderConstantI(struct com_object *self, UINT first, const int *data,
                                        UINT count)
{
    return bank_write(bank_of(self, PIXEL, INTEGERS), first, data, count);
}

HRESULT device9_GetPixelShaderConstantI(struct com_object *self, UINT first, int *data, UINT count)
{
    return bank_read(bank_of(self, PIXEL, INTEGERS), first, data, count);
}

HRESULT device9_SetPixelShaderConstantB(struct com_object *self, UINT first, const BOOL *data,
                                        UINT count)
{
    return bank_write(bank_of(self, PIXEL, BOOLEANS), first, data, count);
}

HRESULT device9_GetPixelShaderConstantB(struct com_object *self, UINT first, BOOL *data, UINT count)
{
    return bank_read(bank_of(self, PIXEL, BOOLEANS), first, data, count);
}

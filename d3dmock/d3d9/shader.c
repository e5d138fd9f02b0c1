/* Vertex and pixel shaders. Their byte code is kept and never run. */
#include "d3d9/device_methods.h"
#include "resource/host.h"

enum { LONGEST_SHADER = 1 << 20 }; /* in tokens */

struct shader9 {
    struct com_object object;
    DWORD *code;
    UINT size;
};

static HRESULT shader_GetFunction(struct com_object *self, void *code, UINT *size)
{
    const struct shader9 *shader = (struct shader9 *)self;

    TRY_RESULT(result9_given(size, "the pointer to the size"));
    if (!code)
        return GIVE(size, shader->size);
    if (*size < shader->size)
        return INVALID_CALL("there is room for %u bytes, but the shader has %u", *size,
                            shader->size);
    memcpy(code, shader->code, shader->size);
    return D3D_OK;
}

static void shader_destroy(struct com_object *self)
{
    free(((struct shader9 *)self)->code);
}

static const struct IDirect3DVertexShader9_methods vertex_shader_methods = {
    .GetDevice = child9_GetDevice,
    .GetFunction = shader_GetFunction,
};

static const struct IDirect3DPixelShader9_methods pixel_shader_methods = {
    .GetDevice = child9_GetDevice,
    .GetFunction = shader_GetFunction,
};

COM_STATIC_CLASS(vertex_shader9_class) = {
    .name = "Direct3D 9 vertex shader",
    .size = sizeof(struct shader9),
    .faces = {COM_FACE(IDirect3DVertexShader9, &vertex_shader_methods)},
    .destroy = shader_destroy,
};

COM_STATIC_CLASS(pixel_shader9_class) = {
    .name = "Direct3D 9 pixel shader",
    .size = sizeof(struct shader9),
    .faces = {COM_FACE(IDirect3DPixelShader9, &pixel_shader_methods)},
    .destroy = shader_destroy,
};

/* The tokens after this one that may hold any bits, and so may look like the end. */
static size_t token_payload(DWORD token, DWORD version)
{
    const DWORD opcode = token & D3DSI_OPCODE_MASK;
    const bool is_parameter = token >> 31;

    if (is_parameter)
        return 0;
    if (opcode == D3DSIO_COMMENT)
        return (token & D3DSI_COMMENTSIZE_MASK) >> D3DSI_COMMENTSIZE_SHIFT;
    if (D3DSHADER_VERSION_MAJOR(version) >= 2)
        return (token & D3DSI_INSTLENGTH_MASK) >> D3DSI_INSTLENGTH_SHIFT;
    return opcode == D3DSIO_DEF ? 5 : 0;
}

static HRESULT code_measure(const DWORD *code, DWORD newest, UINT *size)
{
    TRY_RESULT(result9_given(code, "the byte code"));
    if (code[0] >> 16 != newest >> 16 || code[0] > newest)
        return INVALID_CALL("the byte code starts with %#x, which is not a version from %#x to %#x",
                            code[0], newest & 0xffff0000, newest);
    for (size_t i = 1; i < LONGEST_SHADER; i += 1 + token_payload(code[i], code[0])) {
        TRY_RESULT(
            result9_from_status(host_admit_bytes(HOST_MEASURED, code, (i + 1) * sizeof *code)));
        if (code[i] == D3DSIO_END)
            return GIVE(size, (UINT)((i + 1) * sizeof *code));
    }
    return INVALID_CALL("the byte code has no end in its first %d tokens", LONGEST_SHADER);
}

static HRESULT shader_create(struct com_object *device, const struct com_class *class,
                             const DWORD *code, DWORD newest, void **output)
{
    UINT size = 0;

    TRY_RESULT(GIVE(output, NULL));
    TRY_RESULT(code_measure(code, newest, &size));

    struct shader9 *shader = com_create(class, &device9_use(device)->object);
    if (!shader)
        return E_OUTOFMEMORY;
    shader->code = malloc(size);
    if (!shader->code) {
        com_Release(&shader->object);
        return result9_from_status(fail_no_memory());
    }
    memcpy(shader->code, code, size);
    shader->size = size;
    return GIVE(output, com_pointer(&shader->object, &IID_IUnknown));
}

HRESULT device9_CreateVertexShader(struct com_object *self, const DWORD *code,
                                   IDirect3DVertexShader9 **shader)
{
    return shader_create(self, &vertex_shader9_class, code, D3DVS_VERSION(3, 0), (void **)shader);
}

HRESULT device9_CreatePixelShader(struct com_object *self, const DWORD *code,
                                  IDirect3DPixelShader9 **shader)
{
    return shader_create(self, &pixel_shader9_class, code, D3DPS_VERSION(3, 0), (void **)shader);
}

HRESULT device9_SetVertexShader(struct com_object *self, IDirect3DVertexShader9 *shader)
{
    return device9_bind_pointer(device9_use(self), SLOT_VERTEX_SHADER, shader,
                                &IID_IDirect3DVertexShader9, "the shader");
}

HRESULT device9_SetPixelShader(struct com_object *self, IDirect3DPixelShader9 *shader)
{
    return device9_bind_pointer(device9_use(self), SLOT_PIXEL_SHADER, shader,
                                &IID_IDirect3DPixelShader9, "the shader");
}

HRESULT device9_GetVertexShader(struct com_object *self, IDirect3DVertexShader9 **shader)
{
    const struct state9 *state = &device9_use(self)->state;

    return GIVE(shader, COM_SHARE(IDirect3DVertexShader9, state->objects[SLOT_VERTEX_SHADER]));
}

HRESULT device9_GetPixelShader(struct com_object *self, IDirect3DPixelShader9 **shader)
{
    const struct state9 *state = &device9_use(self)->state;

    return GIVE(shader, COM_SHARE(IDirect3DPixelShader9, state->objects[SLOT_PIXEL_SHADER]));
}

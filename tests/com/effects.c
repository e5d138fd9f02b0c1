#define COBJMACROS
#include <criterion/criterion.h>
#include <cuda_d3d10_interop.h>
#include <cuemu/cuemu.h>

/* Effect interfaces have no macros for C. */
#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)

static const char source[] =
    "\xef\xbb\xbf"
    "#include \"maps.fx\"\r\n"
    "cbuffer Frame { matrix world : WORLD; float4 tint, glow = {1, 1, 1, 1}; };\r\n"
    "static const int hidden = 2;\r\n"
    "int count <string label = \"Count\";>;\r\n"
    "Texture2D unused;\r\n"
    "Texture2D<float4> picture;\r\n"
    "Texture2D heights : register(t5);\r\n"
    "#ifdef NEVER\r\nTexture2D absent;\r\n#endif\r\n"
    "SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };\r\n"
    "struct Corner { float4 place : SV_POSITION; };\r\n"
    "#define FETCH(at) picture.Sample(smooth, at)\r\n"
    "float4 Shade(float2 at) { return FETCH(at) + layers[1].Load(0); /* unused */ }\r\n"
    "Corner Lift(float4 p : POSITION) { Corner c = {heights.Load(p)}; return c; }\r\n"
    "float4 Textured(Corner c) : SV_Target { return Shade(c.place.xy); }\r\n"
    "float4 Plain() : SV_Target { return tint; }\r\n"
    "PixelShader compiled = CompileShader(ps_4_0, Textured());\r\n"
    "typedef Texture2D<float> Mask;\r\nMask mask;\r\n"
    "struct TextureInfo { float size; };\r\nTextureInfo info;\r\n"
    "float4 Masked() : SV_Target { return mask.Load(info.size); }\r\n"
    "technique ForDirect3D9 { pass { PixelShader = compile ps_2_0 Plain(); } }\r\n"
    "Technique10 Render <int order = 1; string label = \";\";> {\r\n"
    "  pass Full <bool on = true;> { SetVertexShader(CompileShader(vs_4_0, Lift())); "
    "SetGeometryShader(NULL);\r\n"
    "              SetPixelShader(compiled); }\r\n"
    "  pass Flat { SetVertexShader(NULL); SetPixelShader(CompileShader(ps_4_0, Plain())); }\r\n"
    "  pass Assigned { PixelShader = compile ps_4_0 Masked(); }\r\n"
    "}\r\n";

static ID3D10Device *device;
static ID3D10Effect *effect;
static ID3D10Texture2D *texture;
static ID3D10ShaderResourceView *view;
static int open_includes;

static HRESULT include_open(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name,
                            const void *parent, const void **text, UINT *size)
{
    static const char maps[] = "Texture2D layers[LAYERS];";

    cr_expect(self && type == D3D_INCLUDE_LOCAL && !parent);
    cr_expect_str_eq(name, "maps.fx");
    *text = maps;
    *size = sizeof maps - 1;
    open_includes++;
    return S_OK;
}

static HRESULT include_close(ID3DInclude *self, const void *text)
{
    cr_expect(self && text);
    open_includes--;
    return S_OK;
}

static void effect_open(void)
{
    static const ID3DIncludeVtbl include_methods = {include_open, include_close};
    const D3D10_SHADER_MACRO defines[] = {{"LAYERS", "2"}, {NULL, NULL}};
    const D3D10_TEXTURE2D_DESC shape = {
        8, 8, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, .BindFlags = D3D10_BIND_SHADER_RESOURCE};
    ID3DInclude include = {&include_methods};
    ID3DBlob *code;

    cr_assert_eq(
        D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device),
        S_OK);
    cr_assert_eq(D3D10CompileEffectFromMemory((void *)source, sizeof source, NULL, defines,
                                              &include, 0, 0, &code, NULL),
                 S_OK, "%s", cuemu_last_reason());
    cr_assert_eq(open_includes, 0);
    cr_assert_eq(D3D10CreateEffectFromMemory(ID3D10Blob_GetBufferPointer(code),
                                             ID3D10Blob_GetBufferSize(code), 0, device, NULL,
                                             &effect),
                 S_OK, "%s", cuemu_last_reason());
    ID3D10Blob_Release(code);
    cr_assert_eq(ID3D10Device_CreateTexture2D(device, &shape, NULL, &texture), S_OK);
    cr_assert_eq(
        ID3D10Device_CreateShaderResourceView(device, (ID3D10Resource *)texture, NULL, &view),
        S_OK);
}

/* The device reaches zero only if the effect lets go of its views and shaders. */
static void effect_release_all(void)
{
    if (!device)
        return;
    ID3D10Texture2D_Release(texture);
    ID3D10ShaderResourceView_Release(view);
    /* Criterion does not count an assertion that fails in .fini. */
    if (CALL(effect, Release) != 0 || ID3D10Device_Release(device) != 0)
        abort();
    device = NULL;
}

TestSuite(effects, .init = effect_open, .fini = effect_release_all);

static ID3D10EffectShaderResourceVariable *resource_variable(const char *name)
{
    ID3D10EffectVariable *variable = CALL(effect, GetVariableByName, name);

    return CALL(variable, AsShaderResource);
}

static ID3D10EffectPass *pass_named(const char *name)
{
    ID3D10EffectTechnique *technique = CALL(effect, GetTechniqueByName, "Render");

    return CALL(technique, GetPassByName, name);
}

/* A bit for each of the first slots that holds the view. */
static unsigned slots_bound(void (*get)(ID3D10Device *, UINT, UINT, ID3D10ShaderResourceView **))
{
    ID3D10ShaderResourceView *views[8];
    unsigned slots = 0;

    get(device, 0, ARRAYSIZE(views), views);
    for (unsigned i = 0; i < ARRAYSIZE(views); i++) {
        if (views[i])
            ID3D10ShaderResourceView_Release(views[i]);
        slots |= (unsigned)(views[i] == view) << i;
    }
    return slots;
}

Test(effects, variables_have_the_kind_they_were_declared_with)
{
    static const struct {
        const char *name, *kinds;
    } rows[] = {
        {"world", "V..m."},  {"glow", "V.v.."},   {"count", "Vs..."},  {"picture", "V...r"},
        {"layers", "V...r"}, {"smooth", "V...."}, {"hidden", "....."}, {"absent", "....."},
        {"Shade", "....."},  {"place", "....."},  {NULL, "....."},     {"mask", "V...r"},
        {"Mask", "....."},   {"info", "V...."},
    };

    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        ID3D10EffectVariable *variable = CALL(effect, GetVariableByName, rows[i].name);
        const char kinds[] = {
            CALL(variable, IsValid) ? 'V' : '.',
            CALL(CALL(variable, AsScalar), IsValid) ? 's' : '.',
            CALL(CALL(variable, AsVector), IsValid) ? 'v' : '.',
            CALL(CALL(variable, AsMatrix), IsValid) ? 'm' : '.',
            CALL(CALL(variable, AsShaderResource), IsValid) ? 'r' : '.',
            '\0',
        };

        cr_expect_str_eq(kinds, rows[i].kinds, "row %zu is %s", i, kinds);
    }
    cr_expect_eq(CALL(effect, GetVariableBySemantic, "World"),
                 CALL(effect, GetVariableByName, "world"));
}

Test(effects, what_a_failed_look_up_gives_can_be_called_and_fails)
{
    ID3D10EffectTechnique *technique = CALL(effect, GetTechniqueByIndex, 1);
    ID3D10EffectVariable *count = CALL(effect, GetVariableByName, "count");
    float values[4] = {0};

    cr_expect_not(CALL(technique, IsValid));
    cr_expect_eq(CALL(CALL(technique, GetPassByIndex, 0), Apply, 0), E_FAIL);
    cr_expect_eq(CALL(pass_named("Missing"), Apply, 0), E_FAIL);
    cr_expect_eq(CALL(resource_variable("Picture"), SetResource, view), E_FAIL);
    cr_expect_eq(CALL(CALL(count, AsVector), SetFloatVector, values), E_FAIL);
    cr_expect_eq(CALL(CALL(count, AsScalar), SetInt, 1), S_OK);
    cr_expect_eq(CALL(resource_variable("layers"), SetResourceArray, &view, 2, 1), E_INVALIDARG);
}

Test(effects, apply_binds_what_each_shader_reaches)
{
    CALL(resource_variable("unused"), SetResource, view);
    CALL(resource_variable("picture"), SetResource, view);
    CALL(resource_variable("heights"), SetResource, view);
    CALL(resource_variable("layers"), SetResourceArray, &view, 0, 1);

    cr_assert_eq(CALL(pass_named("Flat"), Apply, 0), S_OK);
    cr_expect_eq(slots_bound(device->lpVtbl->PSGetShaderResources), 0);
    cr_assert_eq(CALL(pass_named("Full"), Apply, 0), S_OK);
    cr_expect_eq(slots_bound(device->lpVtbl->PSGetShaderResources), 1 << 0 | 1 << 2);
    cr_expect_eq(slots_bound(device->lpVtbl->VSGetShaderResources), 1 << 5);

    CALL(resource_variable("picture"), SetResource, NULL);
    CALL(pass_named("Full"), Apply, 0);
    cr_expect_eq(slots_bound(device->lpVtbl->PSGetShaderResources), 1 << 0);
}

Test(effects, a_shader_may_be_assigned_like_a_state)
{
    CALL(resource_variable("mask"), SetResource, view);
    cr_assert_eq(CALL(pass_named("Assigned"), Apply, 0), S_OK);
    cr_expect_eq(slots_bound(device->lpVtbl->PSGetShaderResources), 1 << 0);
}

Test(effects, optimize_takes_the_names_away)
{
    ID3D10EffectShaderResourceVariable *mask = resource_variable("mask");
    ID3D10EffectTechnique *technique = CALL(effect, GetTechniqueByIndex, 0);
    D3D10_TECHNIQUE_DESC desc;

    cr_expect_not(CALL(effect, IsOptimized));
    cr_assert_eq(CALL(effect, Optimize), S_OK);
    cr_expect(CALL(effect, IsOptimized));
    cr_expect_not(CALL(resource_variable("mask"), IsValid));
    cr_expect_not(CALL(CALL(effect, GetVariableBySemantic, "WORLD"), IsValid));
    cr_expect_not(CALL(CALL(effect, GetTechniqueByName, "Render"), IsValid));
    cr_expect_not(CALL(CALL(technique, GetPassByName, "Full"), IsValid));
    cr_assert_eq(CALL(technique, GetDesc, &desc), S_OK);
    cr_expect_null(desc.Name);
    cr_expect_eq(CALL(mask, SetResource, view), S_OK);
    cr_expect_eq(CALL(CALL(technique, GetPassByIndex, 2), Apply, 0), S_OK);
    cr_expect_eq(slots_bound(device->lpVtbl->PSGetShaderResources), 1 << 0);
}

Test(effects, a_pass_gives_a_signature_for_an_input_layout)
{
    const D3D10_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32B32_FLOAT};
    ID3D10InputLayout *layout;
    D3D10_TECHNIQUE_DESC technique;
    D3D10_PASS_DESC pass;

    cr_assert_eq(CALL(CALL(effect, GetTechniqueByIndex, 0), GetDesc, &technique), S_OK);
    cr_expect_eq(technique.Passes, 3);
    cr_expect_eq(technique.Annotations, 2);
    cr_assert_eq(CALL(pass_named("Full"), GetDesc, &pass), S_OK);
    cr_expect_eq(pass.Annotations, 1);
    cr_expect_eq(ID3D10Device_CreateInputLayout(device, &element, 1, pass.pIAInputSignature,
                                                pass.IAInputSignatureSize, &layout),
                 S_OK);
    ID3D10InputLayout_Release(layout);
}

Test(effects, a_variable_has_a_reference_on_its_view)
{
    ID3D10ShaderResourceView *kept;

    CALL(resource_variable("picture"), SetResource, view);
    cr_assert_eq(CALL(resource_variable("picture"), GetResource, &kept), S_OK);
    cr_expect_eq(kept, view);
    cr_expect_eq(ID3D10ShaderResourceView_Release(kept), 2);
    effect_release_all();
}

Test(effects, a_draw_is_checked_against_the_variables)
{
    cudaGraphicsResource_t registered;

    CALL(resource_variable("picture"), SetResource, view);
    ID3D10Device_IASetPrimitiveTopology(device, D3D10_PRIMITIVE_TOPOLOGY_POINTLIST);
    cr_assert_eq(cudaGraphicsD3D10RegisterResource(&registered, (ID3D10Resource *)texture, 0),
                 cudaSuccess);
    cr_assert_eq(cudaGraphicsMapResources(1, &registered, 0), cudaSuccess);

    CALL(pass_named("Flat"), Apply, 0);
    ID3D10Device_Draw(device, 1, 0);
    cr_expect_eq(cuemu_finding_count("d3d-use-while-mapped"), 0);

    cuemu_expect_finding("d3d-use-while-mapped");
    CALL(pass_named("Full"), Apply, 0);
    ID3D10Device_Draw(device, 1, 0);
    cr_expect_eq(cuemu_finding_count("d3d-use-while-mapped"), 1);
    cudaGraphicsUnmapResources(1, &registered, 0);
    cudaGraphicsUnregisterResource(registered);
}

Test(effects, bytes_from_another_compiler_are_refused)
{
    char foreign[64] = "DXBC";
    ID3D10Effect *created = effect;

    cr_expect_eq(D3D10CreateEffectFromMemory(foreign, sizeof foreign, 0, device, NULL, &created),
                 E_FAIL);
    cr_expect_null(created);
    cr_expect_not_null(strstr(cuemu_last_reason(), "compiled on Windows"));
}

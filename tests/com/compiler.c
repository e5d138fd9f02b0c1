#define COBJMACROS
#include <criterion/criterion.h>
#include <d3dcompiler.h>
#include <stdio.h>
#include <unistd.h>

static const char shader[] = "// Gone() was here\r\nfloat4 Main() : SV_Target { return 1; }";

static void expect_message(ID3DBlob *messages, const char *part)
{
    cr_assert_not_null(messages, "%s", part);

    const char *text = ID3D10Blob_GetBufferPointer(messages);
    cr_expect_not_null(strstr(text, part), "'%s' is not in: %s", part, text);
    cr_expect_eq(ID3D10Blob_Release(messages), 0);
}

Test(compiler, a_shader_becomes_a_container)
{
    ID3DBlob *code, *messages = (ID3DBlob *)shader;

    cr_assert_eq(D3DCompile(shader, sizeof shader, NULL, NULL, NULL, "Main", "ps_4_0_level_9_1", 0,
                            0, &code, &messages),
                 S_OK);
    cr_expect_null(messages);
    cr_expect_arr_eq(ID3D10Blob_GetBufferPointer(code), "DXBC", 4);
    cr_expect_eq(ID3D10Blob_Release(code), 0);
}

Test(compiler, an_entry_point_may_come_from_elsewhere)
{
    static const char *const sources[] = {"#include \"main.hlsl\"", "#define F(x) Ma##x\nF(in)"};
    const D3D_SHADER_MACRO defines[] = {{"ENTRY", "Main"}, {NULL, NULL}};

    for (size_t i = 0; i < ARRAYSIZE(sources); i++)
        cr_expect_eq(D3DCompile(sources[i], strlen(sources[i]), NULL, NULL, NULL, "Main", "ps_4_0",
                                0, 0, NULL, NULL),
                     S_OK);
    cr_expect_eq(D3DCompile("ENTRY", 5, NULL, defines, NULL, "Main", "ps_4_0", 0, 0, NULL, NULL),
                 S_OK);
}

Test(compiler, refusals_come_with_a_message)
{
    static const struct {
        const char *source, *entry, *target, *message;
    } rows[] = {
        {shader, "Gone", "ps_4_0", "a.hlsl: error: the entry point 'Gone'"},
        {"#define ONE 1\nfloat Main() { return ONE; }", "main", "ps_4_0", "entry point 'main'"},
        {"PixelShader p = CompileShader(ps_4_0, Gone());", NULL, "fx_4_0", "entry point 'Gone'"},
        {"#define MAP(n) map##n\nfloat F() { return MAP(1); }", NULL, "fx_4_0", "with ##"},
        {shader, "Main", "pixel", "'pixel' is not a shader target"},
        {shader, NULL, "ps_4_0", "entry point is NULL"},
        {"technique10 T { pass P {", NULL, "fx_4_0", "';' is missing"},
        {"technique10 T { float x; }", NULL, "fx_4_0", "'float' where a pass belongs"},
        {"float x y;", NULL, "fx_4_0", "'y' cannot follow 'x'"},
        {"Texture2D maps[129];", NULL, "fx_4_0", "'maps' must be a plain number"},
        {"#if A + 1\n#endif", NULL, "fx_4_0", "not ' A + 1'"},
        {"#ifdef A\n", NULL, "fx_4_0", "has no #endif"},
        {"#else\n", NULL, "fx_4_0", "#else has no #if"},
        {"#error too old", NULL, "fx_4_0", "#error too old"},
        {"#include \"common.fx\"", NULL, "fx_4_0", "'common.fx' needs an ID3D10Include"},
    };

    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        ID3DBlob *code, *messages;

        cr_expect_eq(D3DCompile(rows[i].source, strlen(rows[i].source), "a.hlsl", NULL, NULL,
                                rows[i].entry, rows[i].target, 0, 0, &code, &messages),
                     E_FAIL, "%s", rows[i].message);
        cr_expect_null(code);
        expect_message(messages, rows[i].message);
    }
}

Test(compiler, no_prefix_of_an_effect_crashes_it)
{
    static const char effect[] =
        "#define N(x) 2 \\\r\n + x\n#if !defined(A)\n/* c */ cbuffer b : register(b0) { matrix m, "
        "n; }\n"
        "#elif 1\n#endif\nTexture2D<float4> t[2] : register(t3) <string s = \"a\\\"}\";>;\n"
        "[a(1)] float4 F(float p) : T { return t[0].Load(p); }\n"
        "technique10 T <int a = 1;> { pass P { SetPixelShader(CompileShader(ps_4_0, F())); } }";
    HRESULT result = E_FAIL;

    for (size_t size = 1; size < sizeof effect; size++) {
        void *exact = memcpy(malloc(size), effect, size);

        result = D3DCompile(exact, size, NULL, NULL, NULL, NULL, "fx_4_0", 0, 0, NULL, NULL);
        cr_expect(result == S_OK || result == E_FAIL);
        free(exact);
    }
    cr_expect_eq(result, S_OK);
}

Test(compiler, a_file_is_found_under_backslashes)
{
    char path[] = "/tmp/cuemu-shader-XXXXXX";
    const int file = mkstemp(path);
    WCHAR wide[MAX_PATH];
    ID3DBlob *code;

    cr_assert_eq(write(file, shader, strlen(shader)), strlen(shader));
    close(file);
    swprintf_s(wide, MAX_PATH, L"\\tmp\\%hs", strrchr(path, '/') + 1);
    cr_expect_eq(D3DCompileFromFile(wide, NULL, NULL, "Main", "ps_5_0", 0, 0, &code, NULL), S_OK);
    unlink(path);
    cr_expect_eq(ID3D10Blob_Release(code), 0);
    cr_expect_eq(D3DCompileFromFile(wide, NULL, NULL, "Main", "ps_5_0", 0, 0, &code, NULL),
                 HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND));
    cr_expect_null(code);
}

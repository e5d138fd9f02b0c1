/* The limits of effects and blobs. */
#define COBJMACROS
#include "capped.h"
#include "support/workspace.h"

#include <cuemu/cuemu.h>
#include <d3d10.h>
#include <d3dcompiler.h>
#include <stdio.h>
#include <sys/stat.h>

TestSuite(effects, .init = cap_resources);

static char source[8 << 20];
static size_t source_size;

/* Adds `count` copies. The piece may print the copy's number, and then the next one twice. */
static void source_add(const char *piece, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        source_size +=
            snprintf(source + source_size, sizeof source - source_size, piece, i, i + 1, i + 1);
    cr_assert_lt(source_size, sizeof source);
}

/* The file N includes N + 1 twice, up to 40. "self" includes itself. */
static HRESULT include_open(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name,
                            const void *parent, const void **text, UINT *size)
{
    const int next = (int)strtol(name, NULL, 10) + 1;
    char *made;

    (void)self, (void)type, (void)parent;
    if (strcmp(name, "self") == 0)
        made = strdup("#include <self>");
    else if (asprintf(&made, next > 40 ? "" : "#include <%d>\n#include <%d>", next, next) < 0)
        return E_OUTOFMEMORY;
    *text = made;
    *size = strlen(made);
    return S_OK;
}

static HRESULT include_close(ID3DInclude *self, const void *text)
{
    (void)self;
    free((void *)text);
    return S_OK;
}

static HRESULT source_compile(ID3DBlob **code)
{
    static const ID3DIncludeVtbl methods = {include_open, include_close};
    const size_t size = source_size;

    source_size = 0;
    return D3DCompile(source, size, NULL, NULL, &(ID3DInclude){&methods}, NULL, "fx_4_0", 0, 0,
                      code, NULL);
}

static void expect_refusal(const char *words)
{
    cr_expect_eq(source_compile(NULL), E_FAIL, "%s", words);
    EXPECT_REASON(words);
}

Test(effects, size)
{
    source_add(";;;;;;;;;;;;;;;;", 1 << 18);
    cr_expect_eq(source_compile(NULL), S_OK);
    source_add(";;;;;;;;;;;;;;;;", (1 << 18) + 1);
    expect_refusal("more than 4 MiB");
}

Test(effects, macros_and_includes_count_each_time)
{
    source_add("#define M%u M%u M%u\n", 40);
    source_add("M0", 1);
    expect_refusal("more than 4 MiB");

    source_add("#include <0>", 1);
    expect_refusal("more than 4 MiB");

    for (int in_condition = 0; in_condition < 2; in_condition++) {
        source_add("#define LONG ", 1);
        source_add("1111111111111111", 1 << 16);
        source_add(in_condition ? "\n#if LONG\n#endif" : "\nLONG", 1 << 16);
        expect_refusal("more than 4 MiB");
    }
}

Test(effects, nesting)
{
    source_add("#define M%u M%u\n", 65);
    source_add("M0", 1);
    expect_refusal("macros are nested more than 64 deep");
    source_add("#if 1\n", 65);
    expect_refusal("#if is nested more than 64 deep");
    source_add("#include <self>", 1);
    expect_refusal("included more than 64 deep");
}

Test(effects, the_name_of_an_include)
{
    source_add("#include <", 1);
    source_add("a", MAX_PATH);
    source_add(">", 1);
    expect_refusal("more than 259 characters");
}

Test(effects, declarations)
{
    source_add("float v%u;", 16384);
    cr_expect_eq(source_compile(NULL), S_OK);
    source_add("float v%u;", 16385);
    expect_refusal("more than 16384 names");
    source_add("technique10 {}", 1025);
    expect_refusal("more than 1024 techniques");
    source_add("technique10 { pass {} pass {} }", 513);
    expect_refusal("more than 1024 passes");
}

Test(effects, what_the_passes_reach)
{
    ID3D10Device *device;
    ID3D10Effect *effect;
    ID3DBlob *code;

    source_add("float F() {", 1);
    source_add(" some_variable = another_variable;", 1 << 15);
    source_add("} technique10 {", 1);
    source_add("pass { SetPixelShader(CompileShader(ps_4_0, F())); }", 1024);
    source_add("}", 1);
    cr_assert_eq(source_compile(&code), S_OK);
    cr_assert_eq(
        D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device),
        S_OK);
    cr_expect_eq(D3D10CreateEffectFromMemory(ID3D10Blob_GetBufferPointer(code),
                                             ID3D10Blob_GetBufferSize(code), 0, device, NULL,
                                             &effect),
                 E_FAIL);
    EXPECT_REASON("more than 64 MiB");
    ID3D10Blob_Release(code);
    cr_expect_eq(ID3D10Device_Release(device), 0);
}

Test(effects, a_blob)
{
    ID3DBlob *blob;

    cr_expect_eq(D3DCreateBlob((SIZE_T)1 << 32, &blob), E_OUTOFMEMORY);
    EXPECT_REASON("less than 4 GiB");
}

Test(effects, a_pipe_is_not_waited_for, .init = workspace_enter, .fini = workspace_leave,
     .timeout = 60)
{
    ID3DBlob *blob;

    cr_assert_eq(mkfifo("pipe", 0600), 0);
    cr_expect_eq(D3DReadFileToBlob(L"pipe", &blob), HRESULT_FROM_WIN32(ERROR_ACCESS_DENIED));
    EXPECT_REASON("not a plain file");
}

/* The compiler's entry points. They check what can be checked without understanding HLSL. */
#include "generated/hlsl.h"
#include "hlsl/blob.h"
#include "hlsl/bytecode.h"
#include "hlsl/lexer.h"
#include "hlsl/outline.h"
#include "hlsl/preprocess.h"
#include "win32/wide.h"

#include <fnmatch.h>
#include <stdio.h>

/* Hands the reason to the caller as the compiler's messages. */
static HRESULT compile_refuse(HRESULT result, const char *file_name, ID3DBlob **messages)
{
    char text[MAX_PATH + REASON_SIZE + 16];

    snprintf(text, sizeof text, "%.*s: error: %s\n", MAX_PATH, file_name ? file_name : "memory",
             reason_get());
    return messages && FAILED(blob_create(text, strlen(text) + 1, messages)) ? E_OUTOFMEMORY
                                                                             : result;
}

static void outputs_clear(ID3DBlob **code, ID3DBlob **messages)
{
    if (code)
        *code = NULL;
    if (messages)
        *messages = NULL;
}

static HRESULT code_create(const char *text, ID3DBlob **code)
{
    const struct bytecode header = bytecode_header(strlen(text));
    const HRESULT result = code ? blob_create(NULL, header.size, code) : S_OK;

    if (code && SUCCEEDED(result)) {
        char *bytes = blob_bytes(*code);

        memcpy(mempcpy(bytes, &header, sizeof header), text, header.size - sizeof header);
    }
    return result;
}

static HRESULT effect_compile(const void *source, size_t size, const D3D_SHADER_MACRO *defines,
                              ID3DInclude *include, ID3DBlob **code)
{
    struct outline outline;
    char *lexemes;
    enum status status = hlsl_preprocess(source, size, defines, include, &lexemes);
    HRESULT result = E_FAIL;

    if (status == STATUS_OK) {
        status = outline_read(lexemes, strlen(lexemes), &outline);
        if (status == STATUS_OK)
            result = code_create(lexemes, code);
        outline_free(&outline);
        free(lexemes);
    }
    return status == STATUS_OUT_OF_MEMORY ? E_OUTOFMEMORY : result;
}

/* Errs towards yes: an include can bring the name in, and a macro can join it from parts. */
static bool text_may_define(const char *text, size_t size, const char *name)
{
    struct lexer lexer = lexer_open(text, size);
    bool is_after_hash = false;

    for (struct lexeme word; (word = lexer_next(&lexer)).length;
         is_after_hash = lexeme_is(word, "#")) {
        if (lexeme_is(word, name) ||
            (is_after_hash && (lexeme_is(word, "include") || lexeme_is(word, "#"))))
            return true;
    }
    return false;
}

static bool defines_may_define(const D3D_SHADER_MACRO *defines, const char *name)
{
    for (; defines && defines->Name; defines++) {
        if (strcmp(defines->Name, name) == 0 ||
            (defines->Definition &&
             text_may_define(defines->Definition, strlen(defines->Definition), name)))
            return true;
    }
    return false;
}

/* Direct3D 9 takes a stream of tokens, not a container. This one is a version and an end. */
static HRESULT tokens_create(const char *target, ID3DBlob **code)
{
    const DWORD major = (DWORD)(target[3] - '0'), minor = major == 1 ? (DWORD)target[5] & 0xf : 0;
    const DWORD tokens[] = {
        *target == 'v' ? D3DVS_VERSION(major, minor) : D3DPS_VERSION(major, minor), D3DSIO_END};

    return code ? blob_create(tokens, sizeof tokens, code) : S_OK;
}

static HRESULT source_compile(const void *source, size_t size, const D3D_SHADER_MACRO *defines,
                              ID3DInclude *include, const char *entry, const char *target,
                              ID3DBlob **code)
{
    if (!source || !target)
        return com_fail(E_INVALIDARG, "the %s is NULL", source ? "target" : "source");
    if (fnmatch("fx_4_[01]", target, 0) == 0)
        return effect_compile(source, size, defines, include, code);
    if (fnmatch("[vpghdc]s_[1-5]_[0-9a-z]*", target, 0) != 0)
        return com_fail(E_FAIL, "'%.40s' is not a shader target, such as ps_4_0", target);
    if (!entry)
        return com_fail(E_FAIL, "the entry point is NULL");
    if (!defines_may_define(defines, entry) && !text_may_define(source, size, entry))
        return com_fail(E_FAIL, "the entry point '%.80s' is not in the source", entry);
    return fnmatch("[vp]s_[1-3]_*", target, 0) == 0 ? tokens_create(target, code)
                                                    : code_create("", code);
}

HRESULT impl_D3DCompile(const void *data, SIZE_T data_size, const char *filename,
                        const D3D_SHADER_MACRO *defines, ID3DInclude *include,
                        const char *entrypoint, const char *target, UINT sflags UNUSED,
                        UINT eflags UNUSED, ID3DBlob **shader, ID3DBlob **error_messages)
{
    outputs_clear(shader, error_messages);

    const HRESULT result =
        source_compile(data, data_size, defines, include, entrypoint, target, shader);
    return FAILED(result) ? compile_refuse(result, filename, error_messages) : result;
}

HRESULT impl_D3DCompile2(const void *data, SIZE_T data_size, const char *filename,
                         const D3D_SHADER_MACRO *defines, ID3DInclude *include,
                         const char *entrypoint, const char *target, UINT sflags, UINT eflags,
                         UINT secondary_flags UNUSED, const void *secondary_data UNUSED,
                         SIZE_T secondary_data_size UNUSED, ID3DBlob **shader,
                         ID3DBlob **error_messages)
{
    return impl_D3DCompile(data, data_size, filename, defines, include, entrypoint, target, sflags,
                           eflags, shader, error_messages);
}

HRESULT impl_D3D10CompileShader(const char *data, SIZE_T data_size, const char *filename,
                                const D3D10_SHADER_MACRO *defines, ID3D10Include *include,
                                const char *entrypoint, const char *profile, UINT flags,
                                ID3D10Blob **shader, ID3D10Blob **error_messages)
{
    return impl_D3DCompile(data, data_size, filename, defines, include, entrypoint, profile, flags,
                           0, shader, error_messages);
}

HRESULT impl_D3D10CompileEffectFromMemory(void *data, SIZE_T data_size, const char *filename,
                                          const D3D10_SHADER_MACRO *defines, ID3D10Include *include,
                                          UINT hlsl_flags, UINT fx_flags, ID3D10Blob **effect,
                                          ID3D10Blob **errors)
{
    return impl_D3DCompile(data, data_size, filename, defines, include, NULL, "fx_4_0", hlsl_flags,
                           fx_flags, effect, errors);
}

HRESULT impl_D3DCompileFromFile(const WCHAR *filename, const D3D_SHADER_MACRO *defines,
                                ID3DInclude *includes, const char *entrypoint, const char *target,
                                UINT flags1, UINT flags2, ID3DBlob **code, ID3DBlob **errors)
{
    ID3DBlob *source;
    HRESULT result = impl_D3DReadFileToBlob(filename, &source);

    outputs_clear(code, errors);
    if (FAILED(result))
        return result;
    result = impl_D3DCompile(blob_bytes(source), blob_size(source), NARROW(filename), defines,
                             includes, entrypoint, target, flags1, flags2, code, errors);
    blob_release(source);
    return result;
}

#include "libdevice.h"

#include "answers.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_LIBDEVICE = 1 << 24 };

static const char declaration_start[] = ".extern .func", maths_prefix[] = "__nv_";

/* A declaration of one of libdevice's functions, up to and with its semicolon. */
struct declaration {
    const char *start, *name, *end;
    int name_length;
};

static bool declaration_find(const char *text, struct declaration *found)
{
    for (; (text = strstr(text, declaration_start)); text++) {
        const char *end = strchr(text, ';'), *name = strstr(text, maths_prefix);

        if (end && name && name < end) {
            *found = (struct declaration){text, name, end + 1,
                                          (int)min_u64(strcspn(name, "(; \t\r\n"), 64)};
            return true;
        }
    }
    return false;
}

static void text_append(struct trace_text *text, const char *start, const char *end)
{
    memcpy(trace_text_room(text, (size_t)(end - start)), start, (size_t)(end - start));
    text->length += (size_t)(end - start);
}

/* An NVVM module that keeps the functions alive. Linking corrects their types. */
static char *keeper_from_ptx(const char *ptx)
{
    struct trace_text module = {0}, kept = {0};
    struct declaration each = {.end = ptx};
    unsigned count = 0;
    char line[256];

    trace_text_add(&module,
                   "target triple = \"nvptx64-nvidia-cuda\"\n"
                   "target datalayout = \"e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-"
                   "i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-"
                   "v128:128:128-n16:32:64\"\n"
                   "!nvvmir.version = !{!0}\n!0 = !{i32 2, i32 0}\n");
    for (; declaration_find(each.end, &each); count++) {
        snprintf(line, sizeof line, "declare void @%.*s()\n", each.name_length, each.name);
        trace_text_add(&module, line);
        snprintf(line, sizeof line, "%si8* bitcast (void ()* @%.*s to i8*)", count ? ", " : "",
                 each.name_length, each.name);
        trace_text_add(&kept, line);
    }
    snprintf(line, sizeof line, "@llvm.used = appending global [%u x i8*] [", count);
    trace_text_add(&module, line);
    trace_text_add(&module, trace_text_take(&kept));
    trace_text_add(&module, "], section \"llvm.metadata\"\n");
    free(kept.bytes);
    trace_text_take(&module);
    return module.bytes;
}

/* The functions as PTX, or NULL. */
static char *functions_compile(void *nvvm, const char *keeper, const char *bitcode, size_t size)
{
    int (*create)(void **) = (int (*)(void **))library_symbol(nvvm, "nvvmCreateProgram");
    int (*destroy)(void **) = (int (*)(void **))library_symbol(nvvm, "nvvmDestroyProgram");
    int (*add)(void *, const char *, size_t, const char *) =
        (__typeof__(add))library_symbol(nvvm, "nvvmAddModuleToProgram");
    int (*compile)(void *, int, const char **) =
        (__typeof__(compile))library_symbol(nvvm, "nvvmCompileProgram");
    int (*measure)(void *, size_t *) =
        (__typeof__(measure))library_symbol(nvvm, "nvvmGetCompiledResultSize");
    int (*fetch)(void *, char *) = (__typeof__(fetch))library_symbol(nvvm, "nvvmGetCompiledResult");
    void *program;
    char *ptx = NULL;

    if (!create || !destroy || !add || !compile || !measure || !fetch || create(&program) != 0)
        return NULL;
    if (add(program, keeper, strlen(keeper), "keeper") == 0 &&
        add(program, bitcode, size, "libdevice") == 0 && compile(program, 0, NULL) == 0 &&
        measure(program, &size) == 0)
        fetch(program, ptx = trace_needed(calloc(1, size + 1)));
    destroy(&program);
    return ptx;
}

static char *functions_obtain(const char *ptx)
{
    const char *toolkit = toolkit_directory();
    char path[4096], *functions = NULL;

    snprintf(path, sizeof path, "%s/%s", toolkit, toolkit_nvvm);

    void *nvvm = library_open(path);
    if (!nvvm)
        nvvm = library_open(strrchr(toolkit_nvvm, '/') + 1);
    snprintf(path, sizeof path, "%s/nvvm/libdevice/libdevice.10.bc", toolkit);

    FILE *file = nvvm ? fopen(path, "rb") : NULL;
    if (!file) {
        answer_excuse(
            "the kernel's maths needs libNVVM and libdevice, which are not in %s; set CUDA_PATH",
            toolkit);
        return NULL;
    }

    char *bitcode = trace_needed(malloc(LARGEST_LIBDEVICE)), *keeper = keeper_from_ptx(ptx);
    const size_t size = fread(bitcode, 1, LARGEST_LIBDEVICE, file);
    if (!(functions = functions_compile(nvvm, keeper, bitcode, size)))
        answer_excuse("libNVVM cannot compile the kernel's maths from libdevice");
    fclose(file);
    free(keeper);
    free(bitcode);
    return functions;
}

/* Puts the definitions, without their heading, in the place of the declarations. */
static const char *ptx_complete(const char *ptx, const char *functions)
{
    static struct trace_text whole;
    const char *heading_end = strstr(functions, ".address_size");
    const char *definitions = heading_end ? heading_end + strcspn(heading_end, "\n") : "";

    for (struct declaration each; declaration_find(ptx, &each); ptx = each.end) {
        text_append(&whole, ptx, each.start);
        trace_text_add(&whole, definitions);
        definitions = "";
    }
    trace_text_add(&whole, ptx);
    return trace_text_take(&whole);
}

bool libdevice_supply(const struct trace_call *call, void *const *arguments)
{
    for (size_t i = 0; i < call->parameter_count; i++) {
        const char **ptx = arguments[i];
        struct declaration first;

        if (call->parameters[i].type->kind != TRACE_IMAGE || !*ptx ||
            !declaration_find(*ptx, &first))
            continue;

        char *functions = functions_obtain(*ptx);
        if (!functions)
            return false;
        *ptx = ptx_complete(*ptx, functions);
        free(functions);
    }
    return true;
}

#include "replay/includes.h"

#include "replay/built_in.h"
#include "replay/memory.h"

#include <string.h>

static struct included {
    const char *name;
    const void *bytes;
    UINT size;
    struct included *next;
} * files;
static struct trace_arena arena;

void include_file(const char *name, trace_content_t content)
{
    const size_t size = content->width * content->rows;

    if (!budget_take(size))
        return;

    const struct included file = {trace_copy(&arena, name, name ? strlen(name) : 0),
                                  trace_copy(&arena, content->bytes, size), (UINT)size, files};

    files = trace_copy(&arena, &file, sizeof file);
}

void includes_forget(void)
{
    for (; files; files = files->next)
        budget_give_back(files->size);
    trace_arena_free(&arena);
}

static HRESULT WINAPI includer_Open(ID3DInclude *self UNUSED, D3D_INCLUDE_TYPE type UNUSED,
                                    const char *name, const void *parent UNUSED, const void **bytes,
                                    UINT *size)
{
    for (const struct included *file = files; file; file = file->next) {
        if (strcmp(file->name, name) == 0) {
            *bytes = file->bytes;
            *size = file->size;
            return S_OK;
        }
    }
    return E_FAIL;
}

static HRESULT WINAPI includer_Close(ID3DInclude *self UNUSED, const void *bytes UNUSED)
{
    return S_OK;
}

ID3DInclude includer = {&(ID3DIncludeVtbl){includer_Open, includer_Close}};

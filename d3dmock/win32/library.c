/* The DLLs that programs load by name. Each is a view of this library's own exports. */
#include "win32/call.h"
#include "win32/wide.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdio.h>

/* Both are patterns. A module's handle is the address of its row. */
static const struct module {
    const char *file, *exports;
} modules[] = {
    {"d3d9", "@(Direct3DCreate9|D3DPERF_)*"},
    {"d3d10", "D3D10*[!1]"},
    {"d3d10_1", "D3D10*"},
    {"d3d11", "D3D11*"},
    {"dxgi", "@(CreateDXGI|DXGI)*"},
    {"d3dcompiler_4[3-7]", "D3D[A-Z][a-z]*"},
    {"nvcuda", "cu[A-Z]*"},
    {"cudart@(32|64)_+([0-9_])", "cuda[A-Z]*"},
};

static const struct module program = {"the program", ""};

static HMODULE module_find(const char *call, const char *path)
{
    const char *name = path;
    char pattern[64];

    if (!path) {
        win32_fail(call, ERROR_INVALID_PARAMETER, "the name is NULL");
        return NULL;
    }
    while (strpbrk(name, "/\\"))
        name = strpbrk(name, "/\\") + 1;
    for (size_t i = 0; i < ARRAY_SIZE(modules); i++) {
        snprintf(pattern, sizeof pattern, "%s?(.dll)", modules[i].file);
        if (fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return (HMODULE)&modules[i];
    }
    win32_fail(call, ERROR_MOD_NOT_FOUND,
               "there is no \"%.256s\"; only the Direct3D, DXGI and CUDA libraries exist", path);
    return NULL;
}

static const struct module *module_require(const char *call, HMODULE handle)
{
    for (size_t i = 0; i < ARRAY_SIZE(modules); i++) {
        if (handle == (HMODULE)&modules[i])
            return &modules[i];
    }
    if (handle == (HMODULE)&program)
        return &program;
    win32_fail(call, ERROR_MOD_NOT_FOUND, "%p is not a module", (void *)handle);
    return NULL;
}

HMODULE LoadLibraryA(LPCSTR name)
{
    return module_find("LoadLibrary", name);
}

HMODULE LoadLibraryW(LPCWSTR name)
{
    return LoadLibraryA(NARROW(name));
}

HMODULE GetModuleHandleA(LPCSTR name)
{
    return name ? module_find("GetModuleHandle", name) : (HMODULE)&program;
}

HMODULE GetModuleHandleW(LPCWSTR name)
{
    return GetModuleHandleA(NARROW(name));
}

BOOL FreeLibrary(HMODULE handle)
{
    return module_require(__func__, handle) != NULL;
}

static FARPROC export_find(const char *name)
{
    Dl_info own;
    void *library = dladdr(modules, &own) ? dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *address = library ? dlsym(library, name) : NULL;

    if (library)
        dlclose(library);
    return (FARPROC)address;
}

FARPROC GetProcAddress(HMODULE handle, LPCSTR name)
{
    const struct module *module = module_require(__func__, handle);
    FARPROC found = NULL;

    if (!module)
        return NULL;
    if ((uintptr_t)name <= UINT16_MAX) {
        win32_fail(__func__, ERROR_PROC_NOT_FOUND, "functions have names here, not ordinals");
        return NULL;
    }
    if (fnmatch(module->exports, name, FNM_EXTMATCH) == 0)
        found = export_find(name);
    if (!found)
        win32_fail(__func__, ERROR_PROC_NOT_FOUND, "%s has no function \"%.256s\" here",
                   module->file, name);
    return found;
}

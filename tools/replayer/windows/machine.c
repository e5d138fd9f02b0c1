/* Windows, or Wine: every call goes to the system's own DLL. */
#include "machine.h"

#include "answers.h"
#include "complain.h"
#include "format/api.h"
#include "libdevice.h"
#include "system.h"

#include <stdio.h>
#include <string.h>

static const char *dll_from_symbol(enum trace_library library, const char *symbol)
{
    static const struct {
        const char *part, *dll;
    } direct3d[] = {
        {"Direct3DCreate9", "d3d9.dll"},
        {"D3DPERF_", "d3d9.dll"},
        {"D3D10CreateDevice1", "d3d10_1.dll"},
        {"D3D10CreateDeviceAndSwapChain1", "d3d10_1.dll"},
        {"D3D10", "d3d10.dll"},
        {"D3D11", "d3d11.dll"},
        {"DXGIGetDebugInterface1", "dxgi.dll"},
        {"DXGIGetDebugInterface", "dxgidebug.dll"},
        {"DXGI", "dxgi.dll"},
    };

    if (library != TRACE_DIRECT3D)
        return library == TRACE_RUNTIME  ? "cudart64_13.dll"
               : library == TRACE_DRIVER ? "nvcuda.dll"
                                         : "user32.dll";
    for (size_t i = 0; i < ARRAY_SIZE(direct3d); i++) {
        if (strstr(symbol, direct3d[i].part))
            return direct3d[i].dll;
    }
    return "d3dcompiler_47.dll";
}

static trace_function symbol_find(enum trace_library library, const char *symbol)
{
    if (library == TRACE_CONTROL) {
        answer_excuse("only the emulator has %s", symbol);
        return NULL;
    }

    const char *name = dll_from_symbol(library, symbol);
    void *dll = library_open(name);
    const trace_function function = dll ? library_symbol(dll, symbol) : NULL;
    if (!dll)
        answer_excuse("%s is missing", name);
    else if (!function)
        answer_excuse("%s has no %s", name, symbol);
    return function;
}

static bool call_intercept(const struct trace_call *call, void *const *arguments,
                           void *result UNUSED, enum replay_outcome *outcome)
{
    if (libdevice_supply(call, arguments))
        return false;
    *outcome = REPLAY_DECLINED;
    return true;
}

const struct replay_backend *machine_open(void)
{
    static const struct replay_backend backend = {.find = symbol_find, .intercept = call_intercept};

    return &backend;
}

const char *machine_describe(void)
{
    static char text[1024];
    __typeof__(&Direct3DCreate9) create =
        (__typeof__(create))symbol_find(TRACE_DIRECT3D, "Direct3DCreate9");
    const char *(*wine_version)(void) =
        (__typeof__(wine_version))library_symbol(library_open("ntdll.dll"), "wine_get_version");
    IDirect3D9 *direct3d = create ? create(D3D_SDK_VERSION) : NULL;
    D3DADAPTER_IDENTIFIER9 card;

    if (!direct3d || FAILED(direct3d->lpVtbl->GetAdapterIdentifier(direct3d, 0, 0, &card))) {
        complain(create ? "Direct3D finds no display adapter" : "d3d9.dll is missing");
        return NULL;
    }
    direct3d->lpVtbl->Release(direct3d);
    /* Wine makes up a card. */
    if (wine_version)
        snprintf(text, sizeof text, "Wine %s, which is not hardware", wine_version());
    else
        snprintf(text, sizeof text, "%s, driver %u.%u.%u.%u, Windows", card.Description,
                 HIWORD(card.DriverVersion.HighPart), LOWORD(card.DriverVersion.HighPart),
                 HIWORD(card.DriverVersion.LowPart), LOWORD(card.DriverVersion.LowPart));
    return text;
}

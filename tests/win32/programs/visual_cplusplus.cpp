/* Habits of real Windows sources. Most of this test is that it compiles and links. */
#ifndef _WIN32
#error "This is built with cuemu cc --win32."
#endif

#include <stdio.h>

/* Before any Windows header. */
struct __declspec(align(32)) Aligned {
    unsigned __int64 value;
};
static_assert(alignof(Aligned) == 32, "__declspec(align) has to take effect");

extern "C" __declspec(dllexport) bool __stdcall name_matches(const char *name)
{
    char copy[16];

    return strcpy_s(copy, name) == 0 && _stricmp(copy, "d3d11") == 0;
}

/* Defining GUIDs that the library also exports, and UNICODE from within the source. */
#define UNICODE
#include <Windows.h>

#include <initguid.h>

#include <CommCtrl.h>
#include <D3D11.h>
#include <D3Dcompiler.h>
#include <D3dx9.h>
#include <DXGI1_2.h>
#include <MMSystem.h>
#include <ShellAPI.h>
#include <ShlObj.h>
#include <WindowsX.h>
#include <XInput.h>
#include <crtdbg.h>
#include <cufft.h>
#include <new.h>
#include <strsafe.h>

/* The C++ library has to survive coming after windows.h. */
#include <algorithm>
#include <sstream>

typedef HRESULT(WINAPI *CreateFactory)(__in_opt REFIID iid, __out_opt void **factory);

int main()
{
    const auto create =
        (CreateFactory)GetProcAddress(LoadLibrary(L"dxgi.dll"), "CreateDXGIFactory1");
    const D3DXVECTOR3 sum = D3DXVECTOR3(1, 2, 3) + D3DXVECTOR3(1, 1, 1);
    IDXGIFactory2 *factory;
    LONG pair[2] = {0, 7};
    long native = 0;

    if (sscanf_s("-1 -2", "%ld %ld", pair, &native) != 2 || pair[1] != 7 || native != -2)
        return 1;
    if (!create || FAILED(create(IID_IDXGIFactory2, (void **)&factory)))
        return 1;
    return factory->Release() == 0 && name_matches("D3D11") && std::max(sum.x, sum.z) == 4 ? 0 : 1;
}

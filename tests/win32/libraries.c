#include <criterion/criterion.h>
#include <windows.h>

Test(libraries, each_has_its_own_functions)
{
    static const struct {
        const char *file, *present, *absent;
    } rows[] = {
        {"d3d9.dll", "Direct3DCreate9Ex", "D3D11CreateDevice"},
        {"D3D10.DLL", "D3D10CreateEffectFromMemory", "D3D10CreateDevice1"},
        {"d3d10_1", "D3D10CreateDevice1", "Sleep"},
        {"d3d11.dll", "D3D11CreateDevice", "D3D11NoSuchFunction"},
        {"C:\\Windows\\System32\\dxgi.dll", "CreateDXGIFactory1", "malloc"},
        {"d3dcompiler_47.dll", "D3DCompile", "D3D10CreateDevice"},
    };

    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        HMODULE module = LoadLibraryA(rows[i].file);

        cr_assert_not_null(module, "%s", rows[i].file);
        cr_expect_not_null(GetProcAddress(module, rows[i].present), "%s", rows[i].present);
        cr_expect_null(GetProcAddress(module, rows[i].absent), "%s", rows[i].absent);
        cr_expect_eq(GetLastError(), ERROR_PROC_NOT_FOUND);
        cr_expect(FreeLibrary(module));
    }
}

Test(libraries, wide_and_narrow_names_give_one_module)
{
    HMODULE module = LoadLibraryW(L"dxgi.dll");

    cr_assert_not_null(module);
    cr_expect_eq(GetModuleHandleA("dxgi.dll"), module);
    FreeLibrary(module);
}

Test(libraries, an_unknown_one_is_not_found)
{
    cr_expect_null(LoadLibraryA("no such library.dll"));
    cr_expect_eq(GetLastError(), ERROR_MOD_NOT_FOUND);
}

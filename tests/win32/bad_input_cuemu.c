/* Input that would crash or end a process on Windows. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <cuemu/cuemu.h>
#include <windows.h>

Test(bad_input, a_buffer_that_is_too_small_is_emptied_and_named, .init = cr_redirect_stderr)
{
    char text[4] = "old";
    WCHAR wide[4] = L"old";

    cr_expect_eq(strcat_s(text, sizeof text, "!"), ERANGE);
    cr_expect_str_eq(text, "");
    cr_expect_eq(swprintf_s(wide, ARRAYSIZE(wide), L"%d", 1234), -1);
    cr_expect_eq(wide[0], 0);
    cr_expect_eq(memcpy_s(text, sizeof text, NULL, 1), EINVAL);
    cr_expect_stderr_eq_str(
        "cuemu: strcat_s was given a buffer too small for the result; on Windows that ends the "
        "process\n"
        "cuemu: swprintf_s was given a buffer too small for the result; on Windows that ends the "
        "process\n"
        "cuemu: memcpy_s was given an invalid argument; on Windows that ends the process\n");
}

Test(bad_input, null_and_wild_pointers_fail_with_a_reason)
{
    cr_expect_eq(RegisterClassExW(NULL), 0);
    cr_expect_not(PeekMessageA(NULL, NULL, 0, 0, PM_REMOVE));
    cr_expect_eq(GetMessageA(&(MSG){0}, (HWND)0xbad, 0, 0), -1);
    cr_expect_not(GetClientRect(GetDesktopWindow(), NULL));
    cr_expect_null(LoadLibraryW(NULL));
    cr_expect_null(GetProcAddress((HMODULE)0xbad, "cuInit"));
    cr_expect_null(GetProcAddress(LoadLibraryA("nvcuda.dll"), MAKEINTRESOURCE(1)));
    cr_expect_null(CreateWindowW(L"Fenêtre", L"", 0, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    cr_expect_str_eq(cuemu_last_reason(), "CreateWindow: no window class is named \"Fenêtre\"");
}

Test(bad_input, misuse_of_a_critical_section_is_named, .init = cr_redirect_stderr)
{
    static CRITICAL_SECTION section;

    EnterCriticalSection(&section);
    InitializeCriticalSection(&section);
    LeaveCriticalSection(&section);
    DeleteCriticalSection(&section);
    cr_expect_not(TryEnterCriticalSection(&section));
    cr_expect_stderr_eq_str("cuemu: EnterCriticalSection was given a critical section that is not "
                            "initialised, or was deleted\n"
                            "cuemu: LeaveCriticalSection was given a critical section that this "
                            "thread has not entered\n"
                            "cuemu: TryEnterCriticalSection was given a critical section that is "
                            "not initialised, or was deleted\n");
}

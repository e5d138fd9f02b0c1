/* Text that Windows would show to a person. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <windows.h>

TestSuite(output, .init = cr_redirect_stderr);

Test(output, a_message_box_answers_with_one_of_its_own_buttons)
{
    cr_expect_eq(MessageBoxA(NULL, "a", NULL, MB_OK | MB_ICONERROR), IDOK);
    cr_expect_eq(MessageBoxW(NULL, L"Prêt?", L"b", MB_YESNO | MB_ICONWARNING), IDYES);
    cr_expect_eq(MessageBoxA(NULL, "c", "d", MB_RETRYCANCEL), IDCANCEL);
    cr_expect_eq(MessageBoxW(NULL, NULL, NULL, MB_ABORTRETRYIGNORE), IDABORT);
    cr_expect_stderr_eq_str("MessageBox: Error: a\nMessageBox: b: Prêt?\nMessageBox: d: c\n"
                            "MessageBox: Error: \n");
}

Test(output, long_wide_text_is_not_cut)
{
    enum { LENGTH = 10000 };
    static WCHAR wide[LENGTH + 1];
    static char narrow[LENGTH + 1];

    wmemset(wide, L'x', LENGTH);
    memset(narrow, 'x', LENGTH);
    OutputDebugStringW(wide);
    cr_expect_stderr_eq_str(narrow);
}

#include <criterion/criterion.h>
#include <stdio.h>
#include <windows.h>

#define STRSAFE_NO_DEPRECATE /* or MinGW hides _snprintf */
#include <strsafe.h>

Test(strings, copying_and_joining_fill_the_buffer_exactly)
{
    char narrow[6];
    WCHAR wide[6];

    cr_expect_eq(strcpy_s(narrow, sizeof narrow, "ab") | strcat_s(narrow, sizeof narrow, "cde"), 0);
    cr_expect_str_eq(narrow, "abcde");
    cr_expect_eq(wcscpy_s(wide, 6, L"ab") | wcscat_s(wide, 6, L"cde"), 0);
    cr_expect_eq(wcscmp(wide, L"abcde"), 0);
    cr_expect_eq(strncpy_s(narrow, sizeof narrow, "a long text", 3), 0);
    cr_expect_str_eq(narrow, "a l");
}

Test(strings, cutting_is_reported)
{
    char narrow[4];
    WCHAR wide[4];

    cr_expect_eq(strncpy_s(narrow, sizeof narrow, "abcd", _TRUNCATE), STRUNCATE);
    cr_expect_str_eq(narrow, "abc");
    cr_expect_eq(_snprintf_s(narrow, sizeof narrow, _TRUNCATE, "%d", 12345), -1);
    cr_expect_str_eq(narrow, "123");
    cr_expect_eq(StringCchCopyA(narrow, sizeof narrow, "x"), S_OK);
    cr_expect_eq(StringCchCatA(narrow, sizeof narrow, "yz!"), STRSAFE_E_INSUFFICIENT_BUFFER);
    cr_expect_str_eq(narrow, "xyz");
    cr_expect_eq(StringCchPrintfW(wide, 4, L"%d", 12345), STRSAFE_E_INSUFFICIENT_BUFFER);
    cr_expect_eq(wcscmp(wide, L"123"), 0);
    cr_expect_eq(StringCchCopyA(narrow, 0, "x"), STRSAFE_E_INVALID_PARAMETER);
}

Test(strings, formats_mean_what_they_do_on_windows)
{
    char narrow[64];
    WCHAR wide[64];

    cr_expect_eq(sprintf_s(narrow, sizeof narrow, "%ld %08lx %I64u %S %.1lf 5%%", (LONG)-2, E_FAIL,
                           1ULL << 40, L"wide", 0.5),
                 37);
    cr_expect_str_eq(narrow, "-2 80004005 1099511627776 wide 0.5 5%");
    swprintf_s(wide, ARRAYSIZE(wide), L"%s %S %hs %ls %-3c|", L"a", "b", "c", L"d", L'e');
    cr_expect_eq(wcscmp(wide, L"a b c d e  |"), 0);
}

Test(strings, conversion_counts_the_closing_nul)
{
    char narrow[8];
    WCHAR wide[8];
    size_t count;

    cr_expect_eq(wcstombs_s(&count, NULL, 0, L"adapter", 0), 0);
    cr_expect_eq(count, 8);
    cr_expect_eq(wcstombs_s(NULL, narrow, sizeof narrow, L"adapter", 128), 0);
    cr_expect_str_eq(narrow, "adapter");
    cr_expect_eq(mbstowcs_s(&count, wide, ARRAYSIZE(wide), "adapter", 3), 0);
    cr_expect(count == 4 && wcscmp(wide, L"ada") == 0);
}

Test(strings, scanning_takes_a_size_after_each_buffer)
{
    char word[4], set[8], letter;
    unsigned width, height;

    cr_expect_eq(sscanf_s("P6 640x480 skip ab] z", "%s %ux%u %*s %[]ab] %c", word, 4u, &width,
                          &height, set, 8u, &letter, 1u),
                 5);
    cr_expect_str_eq(word, "P6");
    cr_expect(width == 640 && height == 480 && letter == 'z');
    cr_expect_str_eq(set, "ab]");
    cr_expect_eq(sscanf_s("1 toolong", "%u %s", &width, word, 4u), 1);
    cr_expect_str_eq(word, "");
    cr_expect_eq(sscanf_s("", "%u", &width), EOF);
}

Test(strings, scanning_reads_sizes_as_windows_does)
{
    DWORD pair[2] = {0, 77};
    long native = 0;
    LONGLONG large = 0;
    WCHAR word[4];
    double real;

    cr_expect_eq(sscanf_s("5 -6 1 % 1099511627776 abc 0.5", "%lu %ld %*I64d %% %I64d %ls %lf",
                          &pair[0], &native, &large, word, 4u, &real),
                 5);
    cr_expect(pair[0] == 5 && pair[1] == 77 && native == -6 && large == 1LL << 40 && real == 0.5);
    cr_expect_eq(wcscmp(word, L"abc"), 0);
}

Test(strings, the_underscored_snprintf_is_windows_own)
{
    char text[] = "....";

    cr_expect_eq(_snprintf(text, 2, "%ld", (LONG)-1), 2);
    cr_expect_str_eq(text, "-1..");
    cr_expect_eq(_snprintf(text, 3, "%I64d", 1LL << 40), -1);
    cr_expect_str_eq(text, "109.");
    cr_expect_eq(_snprintf(text, 4, "%d", 7), 1);
    cr_expect_str_eq(text, "7");
    cr_expect_eq(_snprintf(NULL, 0, "%d", 12345), 5);
}

Test(strings, opening_a_missing_file_gives_its_error)
{
    FILE *file = stdin;

    cr_expect_eq(fopen_s(&file, "there is no such file", "rb"), ENOENT);
    cr_expect_null(file);
}

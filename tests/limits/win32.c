#include "capped.h"

#include <criterion/redirect.h>
#include <cuemu/cuemu.h>
#include <windows.h>

TestSuite(win32, .init = cap_resources);

static void expect_refusal(DWORD error, const char *words)
{
    cr_expect_eq(GetLastError(), error);
    EXPECT_REASON(words);
}

Test(win32, a_queue_that_nobody_reads_stops_growing)
{
    int accepted = 0;

    while (accepted <= 10000 && PostMessageA(NULL, WM_USER, 0, 0))
        accepted++;
    cr_expect_eq(accepted, 10000);
    expect_refusal(ERROR_NOT_ENOUGH_QUOTA, "10000 messages");
}

Test(win32, windows_even_when_each_is_within_the_last)
{
    HWND top = CreateWindowA("static", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL),
         last = top;
    int accepted = 0;

    for (; accepted <= 10000 && last; accepted++)
        last = CreateWindowA("static", "", WS_CHILD, 0, 0, 8, 8, last, NULL, NULL, NULL);
    cr_expect_eq(accepted, 10000);
    expect_refusal(ERROR_NO_MORE_USER_HANDLES, "10000 windows");
    cr_expect(DestroyWindow(top));
}

Test(win32, timers)
{
    int accepted = 0;

    while (accepted <= 10000 && SetTimer(NULL, 0, 1000, NULL))
        accepted++;
    cr_expect_eq(accepted, 10000);
    expect_refusal(ERROR_NO_MORE_USER_HANDLES, "10000 timers");
}

static ATOM class_register(const char *name, int extra_size)
{
    return RegisterClassA(&(WNDCLASSA){
        .lpfnWndProc = DefWindowProcA, .cbWndExtra = extra_size, .lpszClassName = name});
}

Test(win32, classes)
{
    char name[16];
    int accepted = -1;

    do
        snprintf(name, sizeof name, "%d", ++accepted);
    while (accepted <= 1024 && class_register(name, 0));
    cr_expect_eq(accepted, 1024);
    expect_refusal(ERROR_NOT_ENOUGH_MEMORY, "1024 classes");
}

Test(win32, extra_bytes_of_a_window)
{
    cr_expect_not(class_register("large", 4097));
    expect_refusal(ERROR_INVALID_PARAMETER, "0 to 4096");
    cr_expect(class_register("large", 4096));
}

Test(win32, names)
{
    char name[262] = "";

    memset(name, 'x', 256);
    cr_expect(class_register(name, 0));
    name[256] = 'x';
    cr_expect_not(class_register(name, 0));
    expect_refusal(ERROR_INVALID_PARAMETER, "256 bytes");
    memset(name, 'x', 260);
    cr_expect(CloseHandle(CreateEventA(NULL, FALSE, FALSE, name)));
    name[260] = 'x';
    cr_expect_null(CreateEventA(NULL, FALSE, FALSE, name));
    expect_refusal(ERROR_FILENAME_EXCED_RANGE, "260 bytes");
}

Test(win32, handles_in_one_wait)
{
    HANDLE events[65];

    for (size_t i = 0; i < ARRAYSIZE(events); i++)
        events[i] = CreateEventA(NULL, TRUE, TRUE, NULL);
    cr_expect_eq(WaitForMultipleObjects(64, events, TRUE, 0), WAIT_OBJECT_0);
    cr_expect_eq(WaitForMultipleObjects(65, events, TRUE, 0), WAIT_FAILED);
    expect_refusal(ERROR_INVALID_PARAMETER, "1 to 64 handles");
}

#define FOUR(x) x, x, x, x

Test(win32, longs_in_one_scan)
{
    static const char text[] = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17";
    long value = -1;

    cr_redirect_stderr();
    cr_expect_eq(sscanf_s(text, "%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld%ld",
                          FOUR(FOUR(&value)), &value),
                 16);
    cr_expect_eq(value, 16);
    cr_expect_stderr_eq_str(
        "cuemu: sscanf_s cannot tell a long from a LONG past its first 16 targets and sizes\n");
}

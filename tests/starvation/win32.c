/* Starves the Win32 calls, which traces do not hold. Each must say why, and then work again. */
#include "sweep.h"

#include <stdio.h>
#include <windows.h>

#include <strsafe.h>

static HWND window;
static HANDLE event;
static char text[8];

static bool class_register(void)
{
    return RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "Starved"});
}

static bool window_create(void)
{
    window = CreateWindowA("Starved", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL);
    return window;
}

static bool message_post(void)
{
    return PostMessageA(window, WM_USER, 0, 0);
}

static bool timer_set(void)
{
    return SetTimer(window, 1, 1000, NULL);
}

static bool event_create(void)
{
    event = CreateEventA(NULL, FALSE, FALSE, "starved");
    return event && GetLastError() != ERROR_ALREADY_EXISTS;
}

static bool text_print(void)
{
    return sprintf_s(text, sizeof text, "%ld", (LONG)12) == 2;
}

static bool text_print_cutting(void)
{
    const HRESULT result = StringCchPrintfA(text, sizeof text, "%d", 12);

    errno = result == E_OUTOFMEMORY ? ENOMEM : 0;
    return result == S_OK;
}

static bool text_print_unchecked(void)
{
    return _snprintf(text, sizeof text, "%d", 12) == 2;
}

static bool text_scan(void)
{
    char word[4];

    return sscanf_s(text, "%s", word, 4u) == 1;
}

static bool calls_make(const char *name)
{
    static const struct {
        bool (*run)(void);
        bool sets_errno;
    } steps[] = {
        {class_register},
        {window_create},
        {message_post},
        {timer_set},
        {event_create},
        {text_print, true},
        {text_print_cutting, true},
        {text_print_unchecked, true},
        {text_scan, true},
    };

    for (size_t i = 0; i < ARRAYSIZE(steps); i++) {
        const bool is_doomed = allocator_begin_call();

        errno = 0;
        const bool succeeds = steps[i].run();
        allocator_end_call();

        const bool says_why =
            steps[i].sets_errno ? errno == ENOMEM : GetLastError() == ERROR_NOT_ENOUGH_MEMORY;
        /* The C library does without some of its own allocations, so success is no fault. */
        if (!succeeds && !(is_doomed && says_why && steps[i].run())) {
            fprintf(stderr, "%s: step %zu went wrong\n", name, i);
            return false;
        }
    }
    return CloseHandle(event) && DestroyWindow(window) && UnregisterClassA("Starved", NULL);
}

int main(void)
{
    sweep_run(calls_make, "Win32", false);
    return !sweep_conclude(10);
}

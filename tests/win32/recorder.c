#include "recorder.h"

#include <criterion/criterion.h>

struct recorder recorder;

static LRESULT CALLBACK recorder_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    static const UINT noted[] = {WM_NCCREATE, WM_CREATE,  WM_SIZE,      WM_PAINT, WM_TIMER,
                                 WM_CLOSE,    WM_DESTROY, WM_NCDESTROY, WM_USER,  WM_USER + 1};

    for (size_t i = 0; i < ARRAYSIZE(noted); i++) {
        if (message == noted[i] && recorder.count < ARRAYSIZE(recorder.messages))
            recorder.messages[recorder.count++] = message;
    }
    if (message == WM_CREATE)
        recorder.create_parameter = ((CREATESTRUCTA *)lparam)->lpCreateParams;
    if (message == WM_SIZE)
        recorder.last_size = lparam;
    if (message == WM_MOVE)
        recorder.last_place = lparam;
    if (message == WM_ACTIVATE)
        recorder.activation = wparam;
    recorder.thread = GetCurrentThreadId();
    if (message == recorder.refused)
        return message == WM_CREATE ? -1 : FALSE;
    if (message == WM_USER)
        return (LRESULT)wparam + lparam;
    return DefWindowProcA(window, message, wparam, lparam);
}

void recorder_open(void)
{
    const WNDCLASSEXA description = {
        .cbSize = sizeof description,
        .lpfnWndProc = recorder_procedure,
        .hInstance = GetModuleHandleA(NULL),
        .lpszClassName = "Recorder",
    };

    recorder = (struct recorder){.count = 0};
    cr_assert_neq(RegisterClassExA(&description), 0);
}

void recorder_close(void)
{
    messages_pump();
    UnregisterClassA("Recorder", GetModuleHandleA(NULL));
}

HWND recorder_window(void)
{
    RECT bounds = {0, 0, 320, 240};

    cr_assert(AdjustWindowRect(&bounds, WS_OVERLAPPEDWINDOW, FALSE));
    return CreateWindowA("Recorder", "title", WS_OVERLAPPEDWINDOW, 0, 0, bounds.right - bounds.left,
                         bounds.bottom - bounds.top, NULL, NULL, GetModuleHandleA(NULL), &recorder);
}

void recorder_expect(const UINT *messages)
{
    size_t count = 0;

    for (; messages[count] != WM_NULL; count++)
        cr_expect_eq(recorder.messages[count], messages[count], "message %zu is %#x, not %#x",
                     count, recorder.messages[count], messages[count]);
    cr_expect_eq(recorder.count, count);
    recorder.count = 0;
}

int messages_pump(void)
{
    MSG message;

    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT)
            return (int)message.wParam;
        TranslateMessage(&message);
        DispatchMessageA(&message);
    }
    return -1;
}

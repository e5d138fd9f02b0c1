/* What a message loop does with a message that it has taken. */
#include "win32/timer.h"

/* What the key types on any Latin keyboard, with no Shift; 0 if that depends on the layout. */
static WPARAM character_from_key(WPARAM key)
{
    if (key >= 'A' && key <= 'Z')
        return key - 'A' + 'a';
    if ((key >= '0' && key <= '9') || key == VK_BACK || key == VK_TAB || key == VK_RETURN ||
        key == VK_ESCAPE || key == VK_SPACE)
        return key;
    return 0;
}

BOOL TranslateMessage(const MSG *message)
{
    if (!message)
        return win32_fail(__func__, ERROR_INVALID_PARAMETER, "the MSG is NULL");

    const UINT kind = message->message;
    const bool is_press = kind == WM_KEYDOWN || kind == WM_SYSKEYDOWN;
    const WPARAM character = is_press ? character_from_key(message->wParam) : 0;
    if (character)
        PostMessageA(message->hwnd, kind == WM_KEYDOWN ? WM_CHAR : WM_SYSCHAR, character,
                     message->lParam);
    return is_press || kind == WM_KEYUP || kind == WM_SYSKEYUP;
}

static void timer_dispatch(const MSG *message)
{
    lock_acquire();
    const TIMERPROC procedure = timer_procedure(message);
    lock_release();

    if (procedure)
        procedure(message->hwnd, WM_TIMER, message->wParam, GetTickCount());
}

LRESULT DispatchMessageA(const MSG *message)
{
    if (!message)
        return win32_fail("DispatchMessage", ERROR_INVALID_PARAMETER, "the MSG is NULL");
    if (message->message == WM_TIMER && message->lParam)
        timer_dispatch(message);
    else if (message->hwnd)
        return SendMessageA(message->hwnd, message->message, message->wParam, message->lParam);
    return 0;
}

SAME_WHEN_WIDE(DispatchMessage);

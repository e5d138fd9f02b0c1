/* What happens to a message that a window's own procedure passes on. */
#include "win32/call.h"

LRESULT DefWindowProcA(HWND handle, UINT message, WPARAM wparam UNUSED, LPARAM lparam UNUSED)
{
    if (message == WM_CLOSE)
        DestroyWindow(handle);
    else if (message == WM_PAINT)
        ValidateRect(handle, NULL);
    return message == WM_NCCREATE;
}

SAME_WHEN_WIDE(DefWindowProc);

/* Icons and cursors. Nothing looks inside one, so its name stands for it. */
#include "win32/call.h"

HICON LoadIconA(HINSTANCE instance UNUSED, LPCSTR name)
{
    return (HICON)name;
}

HICON LoadIconW(HINSTANCE instance UNUSED, LPCWSTR name)
{
    return (HICON)name;
}

HCURSOR LoadCursorA(HINSTANCE instance, LPCSTR name)
{
    return LoadIconA(instance, name);
}

HCURSOR LoadCursorW(HINSTANCE instance, LPCWSTR name)
{
    return LoadIconW(instance, name);
}

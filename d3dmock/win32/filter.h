/* Which messages a call to PeekMessage or GetMessage asks for. */
#pragma once

#include "win32/call.h"

struct filter {
    DWORD thread;
    HWND window; /* NULL for any */
    UINT first, last;
};

/* `receiver` is the thread that the message is for. It needs the lock. */
bool filter_passes(const struct filter *filter, DWORD receiver, HWND handle, UINT message);

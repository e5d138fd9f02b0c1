#include "win32/call.h"

#include "calls/gate.h"

#include <unistd.h>

static _Thread_local DWORD last_error;

DWORD GetLastError(void)
{
    return last_error;
}

void SetLastError(DWORD error)
{
    last_error = error;
}

DWORD GetCurrentThreadId(void)
{
    return (DWORD)gettid();
}

BOOL win32_fail(const char *call, DWORD error, const char *format, ...)
{
    struct call gate;
    va_list arguments;

    GATE_ENTER(&gate, NULL, call);
    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    gate_note_refusal();
    gate_leave(&gate);
    last_error = error;
    return FALSE;
}

BOOL win32_fail_no_memory(const char *call)
{
    return win32_fail(call, ERROR_NOT_ENOUGH_MEMORY, "the host is out of memory");
}

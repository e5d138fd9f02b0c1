#include "base/status.h"

#include <stdio.h>
#include <string.h>

static _Thread_local char reason[REASON_SIZE];

void reason_set_list(const char *format, va_list arguments)
{
    char text[REASON_SIZE];

    vsnprintf(text, sizeof text, format, arguments);
    memcpy(reason, text, strlen(text) + 1);
}

void reason_set(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
}

enum status fail(enum status status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    return status;
}

enum status fail_no_memory(void)
{
    return fail(STATUS_OUT_OF_MEMORY, "the host is out of memory");
}

const char *reason_get(void)
{
    return reason;
}

void reason_clear(void)
{
    reason[0] = '\0';
}

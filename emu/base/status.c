#include "base/status.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char reason[REASON_SIZE];

enum shortage { SHORTAGE_FAILED = 1, SHORTAGE_PASSED_OVER = 2 };
static atomic_uint shortages;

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
    shortages |= SHORTAGE_FAILED;
    return fail(STATUS_OUT_OF_MEMORY, "the host is out of memory");
}

void shortage_note(void)
{
    shortages |= SHORTAGE_PASSED_OVER;
}

void shortage_convey(void)
{
    shortages &= ~(unsigned)SHORTAGE_FAILED;
}

bool shortage_take(void)
{
    return shortages && atomic_exchange(&shortages, 0);
}

const char *reason_get(void)
{
    return reason;
}

void reason_clear(void)
{
    reason[0] = '\0';
}

/* Clocks. They are the host's, not simulated. */
#include "win32/call.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>

enum { COUNTS_PER_SECOND = 10000000 };

static LONGLONG counts_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (LONGLONG)now.tv_sec * COUNTS_PER_SECOND + now.tv_nsec / 100;
}

static BOOL count_store(const char *call, LARGE_INTEGER *target, LONGLONG count)
{
    if (!target)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "there is nowhere to put the count");
    target->QuadPart = count;
    return TRUE;
}

BOOL QueryPerformanceCounter(LARGE_INTEGER *count)
{
    return count_store(__func__, count, counts_now());
}

BOOL QueryPerformanceFrequency(LARGE_INTEGER *frequency)
{
    return count_store(__func__, frequency, COUNTS_PER_SECOND);
}

ULONGLONG GetTickCount64(void)
{
    return (ULONGLONG)counts_now() / (COUNTS_PER_SECOND / 1000);
}

DWORD GetTickCount(void)
{
    return (DWORD)GetTickCount64();
}

DWORD timeGetTime(void)
{
    return GetTickCount();
}

void Sleep(DWORD milliseconds)
{
    struct timespec deadline = lock_deadline_after(milliseconds);

    if (milliseconds == INFINITE)
        deadline.tv_sec = LONG_MAX;
    if (milliseconds == 0)
        sched_yield();
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL) == EINTR)
        continue;
}

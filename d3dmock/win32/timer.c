#include "win32/timer.h"

#include "win32/window_table.h"

#include <utlist.h>

/* Windows gives a process this many user objects, and documents the period. */
enum { MOST_TIMERS = 10000, SHORTEST_PERIOD = 10 };

struct timer {
    HWND window;
    UINT_PTR id;
    TIMERPROC procedure;
    DWORD thread, period;
    ULONGLONG due;
    struct timer *prev, *next;
};

static struct timer *timers;
static size_t timer_count;

static struct timer *timer_find(HWND handle, UINT_PTR id)
{
    struct timer *timer = timers;

    while (timer && (timer->window != handle || timer->id != id))
        timer = timer->next;
    return timer;
}

static struct timer *timer_add(HWND handle, UINT_PTR id)
{
    static const char call[] = "SetTimer";
    static UINT_PTR last_id;
    const DWORD thread = window_receiver(call, handle);

    if (!thread)
        return NULL;
    if (timer_count == MOST_TIMERS) {
        win32_fail(call, ERROR_NO_MORE_USER_HANDLES, "%d timers already exist", MOST_TIMERS);
        return NULL;
    }

    struct timer *timer = malloc(sizeof *timer);
    if (!timer) {
        win32_fail_no_memory(call);
        return NULL;
    }
    *timer = (struct timer){.window = handle, .id = handle ? id : ++last_id, .thread = thread};
    DL_APPEND(timers, timer);
    timer_count++;
    return timer;
}

static void timer_remove(struct timer *timer)
{
    DL_DELETE(timers, timer);
    timer_count--;
    free(timer);
}

UINT_PTR SetTimer(HWND handle, UINT_PTR id, UINT milliseconds, TIMERPROC procedure)
{
    LOCK_THIS_BLOCK();
    struct timer *timer = timer_find(handle, id);

    if (!timer)
        timer = timer_add(handle, id);
    if (!timer)
        return 0;
    timer->procedure = procedure;
    timer->period = (DWORD)min_u64(max_u64(milliseconds, SHORTEST_PERIOD), INT32_MAX);
    timer->due = GetTickCount64() + timer->period;
    lock_notify();
    return max_u64(timer->id, 1);
}

BOOL KillTimer(HWND handle, UINT_PTR id)
{
    LOCK_THIS_BLOCK();
    struct timer *timer = timer_find(handle, id);

    if (!timer)
        return win32_fail(__func__, ERROR_INVALID_PARAMETER, "there is no timer %zu", id);
    timer_remove(timer);
    return TRUE;
}

static struct timer *timer_find_next(const struct filter *filter)
{
    struct timer *timer, *earliest = NULL;

    DL_FOREACH (timers, timer) {
        if (filter_passes(filter, timer->thread, timer->window, WM_TIMER) &&
            (!earliest || timer->due < earliest->due))
            earliest = timer;
    }
    return earliest;
}

bool timer_take(const struct filter *filter, bool removes, MSG *message)
{
    struct timer *timer = timer_find_next(filter);

    if (!timer || timer->due > GetTickCount64())
        return false;
    *message =
        (MSG){timer->window, WM_TIMER, timer->id, (LPARAM)timer->procedure, GetTickCount(), {0, 0}};
    if (removes)
        timer->due = GetTickCount64() + timer->period;
    return true;
}

DWORD timer_time_to_next(const struct filter *filter)
{
    const struct timer *timer = timer_find_next(filter);
    const ULONGLONG now = GetTickCount64();

    return timer ? (DWORD)(max_u64(timer->due, now) - now) : INFINITE;
}

TIMERPROC timer_procedure(const MSG *message)
{
    const struct timer *timer = timer_find(message->hwnd, message->wParam);

    return timer && (LPARAM)timer->procedure == message->lParam ? timer->procedure : NULL;
}

void timers_forget_window(HWND handle)
{
    struct timer *timer, *next;

    DL_FOREACH_SAFE (timers, timer, next) {
        if (timer->window == handle)
            timer_remove(timer);
    }
}

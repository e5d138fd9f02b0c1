#include "win32/queue.h"

#include "win32/window_table.h"

#include <utlist.h>

/* The limits that Windows documents. */
enum { MOST_POSTED = 10000, SHORTEST_PERIOD = 10 };

/* A posted message, or with a period a timer. */
struct entry {
    MSG message;
    DWORD thread;
    UINT period;
    ULONGLONG due;
    struct entry *prev, *next;
};

struct filter {
    HWND window;
    UINT first, last;
};

static struct entry *posted, *timers;
static size_t posted_count;
static _Thread_local MSG pending_quit;

static void entry_delete(struct entry **list, struct entry *entry)
{
    posted_count -= list == &posted;
    DL_DELETE(*list, entry);
    free(entry);
}

static void list_forget_window(struct entry **list, HWND handle)
{
    struct entry *entry, *next;

    DL_FOREACH_SAFE (*list, entry, next) {
        if (entry->message.hwnd == handle)
            entry_delete(list, entry);
    }
}

void queue_forget_window(HWND handle)
{
    list_forget_window(&posted, handle);
    list_forget_window(&timers, handle);
}

/* A message for no window goes to the calling thread. */
static struct entry *entry_add(const char *call, struct entry **list, MSG message)
{
    const struct window *window = message.hwnd ? window_require(call, message.hwnd) : NULL;
    struct entry *entry;

    if (message.hwnd && !window)
        return NULL;
    entry = calloc(1, sizeof *entry);
    if (!entry) {
        win32_fail_no_memory(call);
        return NULL;
    }
    entry->message = message;
    entry->thread = window ? window->thread : GetCurrentThreadId();
    DL_APPEND(*list, entry);
    posted_count += list == &posted;
    lock_notify();
    return entry;
}

BOOL PostMessageA(HWND handle, UINT message, WPARAM wparam, LPARAM lparam)
{
    LOCK_THIS_BLOCK();

    if (posted_count == MOST_POSTED)
        return win32_fail("PostMessage", ERROR_NOT_ENOUGH_QUOTA, "%d messages are already waiting",
                          MOST_POSTED);
    return entry_add("PostMessage", &posted,
                     (MSG){handle, message, wparam, lparam, GetTickCount(), {0, 0}}) != NULL;
}

void PostQuitMessage(int exit_code)
{
    pending_quit = (MSG){.message = WM_QUIT, .wParam = (WPARAM)exit_code, .time = GetTickCount()};
}

static struct entry *timer_find(HWND handle, UINT_PTR id)
{
    struct entry *timer = timers;

    while (timer && (timer->message.hwnd != handle || timer->message.wParam != id))
        timer = timer->next;
    return timer;
}

UINT_PTR SetTimer(HWND handle, UINT_PTR id, UINT milliseconds, TIMERPROC procedure)
{
    static UINT_PTR last_id;
    LOCK_THIS_BLOCK();
    struct entry *timer = timer_find(handle, id);

    if (!timer)
        timer = entry_add(
            __func__, &timers,
            (MSG){.hwnd = handle, .message = WM_TIMER, .wParam = handle ? id : ++last_id});
    if (!timer)
        return 0;
    timer->message.lParam = (LPARAM)procedure;
    timer->period = (UINT)min_u64(max_u64(milliseconds, SHORTEST_PERIOD), INT32_MAX);
    timer->due = GetTickCount64() + timer->period;
    lock_notify();
    return max_u64(timer->message.wParam, 1);
}

BOOL KillTimer(HWND handle, UINT_PTR id)
{
    LOCK_THIS_BLOCK();
    struct entry *timer = timer_find(handle, id);

    if (!timer)
        return win32_fail(__func__, ERROR_INVALID_PARAMETER, "there is no timer %zu", id);
    entry_delete(&timers, timer);
    return TRUE;
}

static bool filter_passes(const struct filter *filter, DWORD thread, const MSG *message)
{
    const bool takes_any = filter->first == 0 && filter->last == 0;

    return thread == GetCurrentThreadId() && (!filter->window || filter->window == message->hwnd) &&
           (takes_any || (message->message >= filter->first && message->message <= filter->last));
}

static struct entry *list_find_earliest(struct entry *list, const struct filter *filter)
{
    struct entry *entry, *earliest = NULL;

    DL_FOREACH (list, entry) {
        if (!filter_passes(filter, entry->thread, &entry->message))
            continue;
        if (!entry->period)
            return entry;
        if (!earliest || entry->due < earliest->due)
            earliest = entry;
    }
    return earliest;
}

/* In the order of Windows: what was posted, then quit, paint and timers. */
static bool queue_take(const struct filter *filter, bool removes, MSG *message)
{
    struct entry *entry = list_find_earliest(posted, filter);

    if (entry) {
        *message = entry->message;
        if (removes)
            entry_delete(&posted, entry);
        return true;
    }
    if (pending_quit.message == WM_QUIT && !filter->window) {
        *message = pending_quit;
        if (removes)
            pending_quit.message = WM_NULL;
        return true;
    }
    for (const struct window *window = windows_all(); window; window = window->next) {
        const MSG paint = {window_handle(window), WM_PAINT, 0, 0, GetTickCount(), {0, 0}};

        if (window->needs_paint && (window->style & WS_VISIBLE) &&
            filter_passes(filter, window->thread, &paint)) {
            *message = paint;
            return true;
        }
    }
    entry = list_find_earliest(timers, filter);
    if (!entry || entry->due > GetTickCount64())
        return false;
    *message = entry->message;
    message->time = GetTickCount();
    if (removes)
        entry->due = GetTickCount64() + entry->period;
    return true;
}

static bool request_check(const char *call, const MSG *message, HWND handle)
{
    if (!message)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "the MSG is NULL");
    return !handle || window_require(call, handle);
}

BOOL PeekMessageA(MSG *message, HWND handle, UINT first, UINT last, UINT flags)
{
    LOCK_THIS_BLOCK();

    return request_check("PeekMessage", message, handle) &&
           queue_take(&(struct filter){handle, first, last}, flags & PM_REMOVE, message);
}

BOOL GetMessageA(MSG *message, HWND handle, UINT first, UINT last)
{
    const struct filter filter = {handle, first, last};
    LOCK_THIS_BLOCK();

    while (request_check("GetMessage", message, handle)) {
        if (queue_take(&filter, true, message))
            return message->message != WM_QUIT;

        const struct entry *timer = list_find_earliest(timers, &filter);
        const ULONGLONG now = GetTickCount64();
        const struct timespec deadline =
            lock_deadline_after(timer ? (unsigned)(max_u64(timer->due, now) - now) : 0);
        lock_wait(timer ? &deadline : NULL);
    }
    return -1;
}

/* It makes WM_CHAR from the state of the keyboard, and there is no keyboard. */
BOOL TranslateMessage(const MSG *message)
{
    return message && message->message >= WM_KEYDOWN && message->message <= WM_KEYUP;
}

LRESULT SendMessageA(HWND handle, UINT message, WPARAM wparam, LPARAM lparam)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require("SendMessage", handle);

    return window ? window_send(window, message, wparam, lparam) : 0;
}

/* A posted WM_TIMER could carry any address, so only a living timer's procedure is called. */
static TIMERPROC timer_procedure(const MSG *message)
{
    LOCK_THIS_BLOCK();
    const struct entry *timer = timer_find(message->hwnd, message->wParam);

    return timer && timer->message.lParam == message->lParam ? (TIMERPROC)message->lParam : NULL;
}

LRESULT DispatchMessageA(const MSG *message)
{
    if (!request_check("DispatchMessage", message, NULL))
        return 0;
    if (message->message == WM_TIMER && message->lParam) {
        const TIMERPROC procedure = timer_procedure(message);

        if (procedure)
            procedure(message->hwnd, WM_TIMER, message->wParam, GetTickCount());
        return 0;
    }
    if (!message->hwnd)
        return 0;
    return SendMessageA(message->hwnd, message->message, message->wParam, message->lParam);
}

LRESULT DefWindowProcA(HWND handle, UINT message, WPARAM wparam UNUSED, LPARAM lparam UNUSED)
{
    if (message == WM_CLOSE)
        DestroyWindow(handle);
    else if (message == WM_PAINT)
        ValidateRect(handle, NULL);
    return message == WM_NCCREATE;
}

SAME_WHEN_WIDE(PostMessage);
SAME_WHEN_WIDE(PeekMessage);
SAME_WHEN_WIDE(GetMessage);
SAME_WHEN_WIDE(SendMessage);
SAME_WHEN_WIDE(DispatchMessage);
SAME_WHEN_WIDE(DefWindowProc);

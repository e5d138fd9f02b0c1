#include "win32/queue.h"

#include "win32/sending.h"
#include "win32/timer.h"

#include <utlist.h>

/* The limit that Windows documents. */
enum { MOST_POSTED = 10000 };

struct entry {
    MSG message;
    DWORD thread;
    struct entry *prev, *next;
};

static struct entry *posted;
static size_t posted_count;
static _Thread_local MSG pending_quit;

static void entry_delete(struct entry *entry)
{
    DL_DELETE(posted, entry);
    posted_count--;
    free(entry);
}

void queue_forget_window(HWND handle)
{
    struct entry *entry, *next;

    DL_FOREACH_SAFE (posted, entry, next) {
        if (entry->message.hwnd == handle)
            entry_delete(entry);
    }
    timers_forget_window(handle);
}

BOOL PostMessageA(HWND handle, UINT message, WPARAM wparam, LPARAM lparam)
{
    static const char call[] = "PostMessage";
    LOCK_THIS_BLOCK();
    const DWORD thread = window_receiver(call, handle);

    if (!thread)
        return FALSE;
    if (posted_count == MOST_POSTED)
        return win32_fail(call, ERROR_NOT_ENOUGH_QUOTA, "%d messages are already waiting",
                          MOST_POSTED);

    struct entry *entry = malloc(sizeof *entry);
    if (!entry)
        return win32_fail_no_memory(call);
    *entry =
        (struct entry){{handle, message, wparam, lparam, GetTickCount(), {0, 0}}, .thread = thread};
    DL_APPEND(posted, entry);
    posted_count++;
    lock_notify();
    return TRUE;
}

void PostQuitMessage(int exit_code)
{
    pending_quit = (MSG){.message = WM_QUIT, .wParam = (WPARAM)exit_code, .time = GetTickCount()};
}

static bool posted_take(const struct filter *filter, bool removes, MSG *message)
{
    struct entry *entry = posted;

    while (entry &&
           !filter_passes(filter, entry->thread, entry->message.hwnd, entry->message.message))
        entry = entry->next;
    if (!entry)
        return false;
    *message = entry->message;
    if (removes)
        entry_delete(entry);
    return true;
}

static bool quit_take(const struct filter *filter, bool removes, MSG *message)
{
    if (pending_quit.message != WM_QUIT || filter->window)
        return false;
    *message = pending_quit;
    if (removes)
        pending_quit.message = WM_NULL;
    return true;
}

/* Taking it changes nothing: it recurs until the window is valid. */
static bool paint_take(const struct filter *filter, MSG *message)
{
    for (const struct window *window = windows_all(); window; window = window->next) {
        if (window_needs_paint(window) &&
            filter_passes(filter, window->thread, window_handle(window), WM_PAINT)) {
            *message = (MSG){window_handle(window), WM_PAINT, 0, 0, GetTickCount(), {0, 0}};
            return true;
        }
    }
    return false;
}

/* In the order of Windows. */
static bool queue_take(const struct filter *filter, bool removes, MSG *message)
{
    return posted_take(filter, removes, message) || quit_take(filter, removes, message) ||
           paint_take(filter, message) || timer_take(filter, removes, message);
}

/* A sent message may destroy the window, so those are answered first. */
static bool request_begin(const char *call, const MSG *message, HWND handle)
{
    sent_messages_answer();
    if (!message)
        return win32_fail(call, ERROR_INVALID_PARAMETER, "the MSG is NULL");
    return !handle || window_require(call, handle);
}

BOOL PeekMessageA(MSG *message, HWND handle, UINT first, UINT last, UINT flags)
{
    const struct filter filter = {GetCurrentThreadId(), handle, first, last};
    LOCK_THIS_BLOCK();

    return request_begin("PeekMessage", message, handle) &&
           queue_take(&filter, flags & PM_REMOVE, message);
}

BOOL GetMessageA(MSG *message, HWND handle, UINT first, UINT last)
{
    const struct filter filter = {GetCurrentThreadId(), handle, first, last};
    LOCK_THIS_BLOCK();

    while (request_begin("GetMessage", message, handle)) {
        if (queue_take(&filter, true, message))
            return message->message != WM_QUIT;

        const DWORD milliseconds = timer_time_to_next(&filter);
        const struct timespec deadline = lock_deadline_after(milliseconds);
        lock_wait(milliseconds == INFINITE ? NULL : &deadline);
    }
    return -1;
}

SAME_WHEN_WIDE(PostMessage);
SAME_WHEN_WIDE(PeekMessage);
SAME_WHEN_WIDE(GetMessage);

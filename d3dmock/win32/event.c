/* Events, and waiting for them. */
#include "win32/call.h"
#include "win32/kernel_object.h"
#include "win32/wide.h"

#include <utlist.h>

struct event {
    bool is_manual, is_signaled;
    unsigned references; /* handles and waiters */
    struct event *prev, *next;
    char name[];
};

struct event_handle {
    struct kernel_handle kernel;
    struct event *event;
};

/* A thread in a wait. It lives on that thread's stack. */
struct waiter {
    struct event *events[MAXIMUM_WAIT_OBJECTS];
    DWORD count, result;
    bool needs_all;
    struct waiter *prev, *next;
};

static struct event *events;
static struct waiter *waiters;

static void waiters_forget(void)
{
    waiters = NULL;
}

/* The parent's waiters do not exist in the child. */
__attribute__((constructor)) static void waiters_guard_forks(void)
{
    pthread_atfork(NULL, NULL, waiters_forget);
}

static void event_release(struct event *event)
{
    if (--event->references == 0) {
        DL_DELETE(events, event);
        free(event);
    }
}

static void event_handle_close(struct kernel_handle *closed)
{
    struct event_handle *handle = CONTAINER_OF(closed, struct event_handle, kernel);

    event_release(handle->event);
    free(handle);
}

static struct event *event_require(const char *call, HANDLE handle)
{
    struct kernel_handle *found = kernel_handle_find(handle);

    if (found && found->close == event_handle_close)
        return CONTAINER_OF(found, struct event_handle, kernel)->event;
    win32_fail(call, ERROR_INVALID_HANDLE, "%p is not an open event", handle);
    return NULL;
}

static struct event *event_open(const char *name, bool is_manual, bool is_signaled)
{
    const size_t name_size = strlen(name) + 1;
    struct event *event = *name ? events : NULL;

    while (event && strcmp(event->name, name) != 0)
        event = event->next;
    SetLastError(event ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS);
    if (!event) {
        event = malloc(sizeof *event + name_size);
        if (!event)
            return NULL;
        *event = (struct event){.is_manual = is_manual, .is_signaled = is_signaled};
        memcpy(event->name, name, name_size);
        DL_APPEND(events, event);
    }
    event->references++;
    return event;
}

HANDLE CreateEventA(LPSECURITY_ATTRIBUTES security UNUSED, BOOL manual_reset, BOOL signaled,
                    LPCSTR name)
{
    LOCK_THIS_BLOCK();

    if (name && strnlen(name, MAX_PATH + 1) > MAX_PATH) {
        win32_fail("CreateEvent", ERROR_FILENAME_EXCED_RANGE, "a name has at most %d bytes",
                   MAX_PATH);
        return NULL;
    }

    struct event *event = event_open(name ? name : "", manual_reset, signaled);
    struct event_handle *handle = event ? malloc(sizeof *handle) : NULL;
    if (handle) {
        *handle = (struct event_handle){.kernel.close = event_handle_close, .event = event};
        if (registry_add(&handle->kernel.handle, HANDLE_KERNEL_OBJECT, registry_new_key()) ==
            STATUS_OK)
            return HANDLE_POINTER(handle->kernel.handle.key);
    }
    if (event)
        event_release(event);
    free(handle);
    win32_fail_no_memory("CreateEvent");
    return NULL;
}

HANDLE CreateEventW(LPSECURITY_ATTRIBUTES security, BOOL manual_reset, BOOL signaled, LPCWSTR name)
{
    return CreateEventA(security, manual_reset, signaled, NARROW(name));
}

/* Ends the wait if its events allow that, and resets the automatic ones that it took. */
static void waiter_try(struct waiter *waiter)
{
    const bool all = waiter->needs_all;
    DWORD first = 0;

    /* Stops at the first event that settles the matter. */
    while (first < waiter->count && waiter->events[first]->is_signaled == all)
        first++;
    if (waiter->result != WAIT_TIMEOUT || (first == waiter->count) != all)
        return;
    for (DWORD i = 0; i < waiter->count; i++) {
        if (all || i == first)
            waiter->events[i]->is_signaled = waiter->events[i]->is_manual;
    }
    waiter->result = WAIT_OBJECT_0 + (all ? 0 : first);
}

/* Waits end here, not when their threads wake, or a second call could hide the first from them. */
static BOOL event_set(const char *call, HANDLE handle, bool is_signaled)
{
    LOCK_THIS_BLOCK();
    struct event *event = event_require(call, handle);

    if (!event)
        return FALSE;
    event->is_signaled = is_signaled;
    for (struct waiter *waiter = waiters; waiter; waiter = waiter->next)
        waiter_try(waiter);
    lock_notify();
    return TRUE;
}

BOOL SetEvent(HANDLE handle)
{
    return event_set(__func__, handle, true);
}

BOOL ResetEvent(HANDLE handle)
{
    return event_set(__func__, handle, false);
}

static DWORD events_wait(const char *call, DWORD count, const HANDLE *handles, bool all,
                         DWORD milliseconds)
{
    const struct timespec deadline = lock_deadline_after(milliseconds);
    struct waiter waiter = {.count = count, .result = WAIT_TIMEOUT, .needs_all = all};
    bool has_time = milliseconds > 0;
    LOCK_THIS_BLOCK();

    if (!handles || count == 0 || count > MAXIMUM_WAIT_OBJECTS) {
        win32_fail(call, ERROR_INVALID_PARAMETER, "it waits for 1 to %d handles, not %u",
                   MAXIMUM_WAIT_OBJECTS, handles ? count : 0);
        return WAIT_FAILED;
    }
    for (DWORD i = 0; i < count; i++) {
        waiter.events[i] = event_require(call, handles[i]);
        if (!waiter.events[i])
            return WAIT_FAILED;
    }
    for (DWORD i = 0; i < count; i++)
        waiter.events[i]->references++;
    waiter_try(&waiter);
    DL_APPEND(waiters, &waiter);
    while (waiter.result == WAIT_TIMEOUT && has_time)
        has_time = lock_wait(milliseconds == INFINITE ? NULL : &deadline);
    DL_DELETE(waiters, &waiter);
    for (DWORD i = 0; i < count; i++)
        event_release(waiter.events[i]);
    return waiter.result;
}

DWORD WaitForSingleObject(HANDLE handle, DWORD milliseconds)
{
    return events_wait(__func__, 1, &handle, false, milliseconds);
}

DWORD WaitForMultipleObjects(DWORD count, const HANDLE *handles, BOOL all, DWORD milliseconds)
{
    return events_wait(__func__, count, handles, all, milliseconds);
}

#include "gpu/queue.h"

#include "base/lock.h"
#include "base/thread.h"
#include "resource/guard.h"

#include <pthread.h>
#include <stdio.h>
#include <utlist.h>

/*
 * A program may spin on pinned memory or wait for its own callback, which would never end if work
 * ran only at a synchronisation. So a background thread runs it once the program has gone quiet.
 */
enum { MOST_PENDING = 1024, FIRST_PATIENCE_MS = 250, LATER_PATIENCE_MS = 1 };

void (*queue_watcher)(const struct work *work, bool is_over);

static struct work *pending, *handed_over;
static size_t pending_count, seen_by_host_count;
static struct clock host_clock;
static uint64_t submissions;
static unsigned patience_ms = FIRST_PATIENCE_MS;
static bool has_thread, is_thread_idle, is_callback_running, is_closed;
static _Thread_local bool is_in_work;

const struct clock *queue_host_clock(void)
{
    return &host_clock;
}

bool queue_is_calling_back(void)
{
    return is_in_work;
}

static void work_retire(struct work *work)
{
    if (queue_watcher)
        queue_watcher(work, true);
    DL_DELETE(pending, work);
    pending_count--;
    seen_by_host_count -= work->is_seen_by_host;
    free(work);
}

static enum status work_call(struct work *work)
{
    is_in_work = true;
    const enum status status = work->class->run(work);
    is_in_work = false;
    return status;
}

static void work_run(struct work *work)
{
    struct failure *failure = work->failure;

    if (failure->status == STATUS_OK || work->class->runs_after_failure) {
        const enum status status = work_call(work);

        if (status != STATUS_OK && failure->status == STATUS_OK) {
            failure->status = status;
            snprintf(failure->reason, sizeof failure->reason, "%s", reason_get());
        }
    }
    work_retire(work);
}

/*
 * Runs, in issue order, the work that `clock` covers (NULL: all). True if none is left; otherwise
 * the rest is behind a callback, which has been handed to the background thread.
 */
static bool queue_advance(const struct clock *clock, bool is_awaited)
{
    struct work *work, *next;
    bool is_blocked[LANE_COUNT] = {false}, is_done = true;
    struct tick blockers[LANE_COUNT];
    size_t blocker_count = 0;

    if (is_in_work)
        return true;
    DL_FOREACH_SAFE (pending, work, next) {
        bool must_wait = false;

        if (clock && !clock_covers(clock, work->tick))
            continue;
        for (size_t i = 0; i < blocker_count; i++)
            must_wait |= clock_covers(&work->clock, blockers[i]);
        if (!must_wait && !work->class->runs_unlocked) {
            work->is_awaited = is_awaited;
            work_run(work);
            continue;
        }
        if (!must_wait && !handed_over && !is_closed) {
            handed_over = work;
            lock_notify();
        }
        if (!is_blocked[work->tick.lane])
            blockers[blocker_count++] = work->tick;
        is_blocked[work->tick.lane] = true;
        is_done = false;
    }
    return is_done;
}

static void callback_run(void)
{
    is_callback_running = true;
    const unsigned depth = lock_suspend();
    work_call(handed_over);
    lock_resume(depth);
    is_callback_running = false;
    work_retire(handed_over);
    handed_over = NULL;
    lock_notify();
}

/* This counts as a call, so that the calls of a stand-in kernel are nested in it. */
static void background_flush(void)
{
    struct site_origin origin = {.call = "queued work", .frame = &origin};

    site_enter(&origin);
    queue_flush();
    guard_restore();
    site_leave(&origin);
}

static void background_run(void)
{
    struct timespec deadline;
    uint64_t seen = 0;

    lock_acquire();
    while (!is_closed) {
        if (handed_over) {
            callback_run();
            seen = 0;
        } else if (seen_by_host_count == 0) {
            is_thread_idle = true;
            lock_wait(NULL);
            is_thread_idle = false;
        } else if (seen != submissions) {
            seen = submissions;
            deadline = lock_deadline_after(patience_ms);
        } else if (!lock_wait(&deadline) && seen == submissions && seen_by_host_count > 0) {
            patience_ms = LATER_PATIENCE_MS;
            background_flush();
        }
    }
    lock_release();
}

/* In a child, a callback that had started will never finish. One that had not runs there too. */
static void background_forget(void)
{
    if (is_callback_running)
        work_retire(handed_over);
    handed_over = NULL;
    has_thread = is_thread_idle = is_callback_running = false;
}

__attribute__((constructor)) static void background_watch_forks(void)
{
    pthread_atfork(NULL, NULL, background_forget);
}

bool queue_finish(const struct clock *wanted, bool is_awaited)
{
    if (queue_advance(wanted, is_awaited)) {
        if (is_awaited)
            clock_join(&host_clock, wanted);
        return true;
    }

    /* Other threads run while this one waits, and may change or free the caller's clock. */
    const struct clock clock = *wanted;
    do {
        if (!has_thread)
            has_thread = threads_start(background_run, 1) == 1;
        if (!has_thread && handed_over && !is_callback_running)
            callback_run();
        else
            lock_wait(NULL);
    } while (!is_closed && !queue_advance(&clock, is_awaited));
    if (is_awaited)
        clock_join(&host_clock, &clock);
    return false;
}

void queue_submit(struct work *work)
{
    if (queue_watcher)
        queue_watcher(work, false);
    DL_APPEND(pending, work);
    pending_count++;
    submissions++;
    seen_by_host_count += work->is_seen_by_host;
    if (work->is_seen_by_host && !has_thread)
        has_thread = threads_start(background_run, 1) == 1;
    else if (work->is_seen_by_host && is_thread_idle)
        lock_notify();
    if (pending_count > MOST_PENDING)
        queue_flush();
}

void queue_run(const struct clock *clock)
{
    queue_finish(clock, false);
}

void queue_await(const struct clock *clock)
{
    patience_ms = FIRST_PATIENCE_MS;
    queue_finish(clock, true);
}

bool queue_poll(const struct clock *clock)
{
    const struct work *work;

    DL_FOREACH (pending, work) {
        if (clock_covers(clock, work->tick)) {
            queue_advance(clock, false);
            return false;
        }
    }
    clock_join(&host_clock, clock);
    return true;
}

void queue_flush(void)
{
    queue_advance(NULL, false);
}

void queue_close(void)
{
    is_closed = true;
    queue_flush();
    lock_notify();
}

bool queue_has_rival(const struct work *work)
{
    const struct work *other;

    if (!work->is_awaited)
        return true;
    DL_FOREACH (pending, other) {
        if (!clock_covers(&other->clock, work->tick))
            return true;
    }
    return false;
}

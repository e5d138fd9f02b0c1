#include "record/threads.h"

#include "base/lock.h"
#include "calls/gate.h"
#include "record/emit.h"
#include "record/shortage.h"

#include <pthread.h>

static struct threads {
    pthread_key_t key; /* each thread's number */
    bool is_taken[TRACE_MOST_THREADS + 1];
    uintptr_t current; /* 0 until the first call, and there is no key either */
} threads;

static void thread_select(uintptr_t number)
{
    if (number != threads.current)
        EMIT(NULL, "thread_switch", value_from_number(number));
    threads.current = number;
}

static void thread_end(uintptr_t number)
{
    thread_select(threads.current == number ? TRACE_MAIN_THREAD : threads.current);
    EMIT(NULL, "thread_end", value_from_number(number));
    threads.is_taken[number] = false;
}

static void thread_note_end(void *key)
{
    const uintptr_t number = (uintptr_t)key;

    lock_acquire();
    if (gate_is_recording && number != TRACE_MAIN_THREAD)
        UNLESS_SHORT(thread_end(number));
    lock_release();
}

static uintptr_t number_take(void)
{
    for (uintptr_t number = TRACE_MAIN_THREAD; number <= TRACE_MOST_THREADS; number++) {
        if (threads.is_taken[number])
            continue;
        if (pthread_setspecific(threads.key, (void *)number) != 0)
            recorder.obstacle = "there is no memory to follow another thread";
        threads.is_taken[number] = true;
        return number;
    }
    recorder.obstacle = "more threads make calls than a trace can have at one time";
    return TRACE_MAIN_THREAD;
}

void thread_announce(void)
{
    if (!threads.current && pthread_key_create(&threads.key, thread_note_end) != 0) {
        recorder.obstacle = "the program has used up the keys for thread-specific data";
        return;
    }
    threads.current = threads.current ? threads.current : TRACE_MAIN_THREAD;

    const uintptr_t number = (uintptr_t)pthread_getspecific(threads.key);
    thread_select(number ? number : number_take());
}

void threads_forget(void)
{
    if (threads.current)
        pthread_key_delete(threads.key);
    threads = (struct threads){0};
}

#include "record/threads.h"

#include "base/lock.h"
#include "calls/gate.h"
#include "record/emit.h"

#include <pthread.h>

static struct threads {
    pthread_key_t key; /* each thread's number */
    bool is_taken[TRACE_MOST_THREADS + 1];
    uintptr_t current; /* 0 if there is no recording */
} threads;

static void thread_select(uintptr_t number)
{
    if (number != threads.current)
        EMIT(NULL, "thread_switch", value_from_number(number));
    threads.current = number;
}

static void thread_note_end(void *key)
{
    const uintptr_t number = (uintptr_t)key;

    lock_acquire();
    if (gate_is_recording && number != TRACE_MAIN_THREAD && number != TRACE_MOST_THREADS) {
        thread_select(threads.current == number ? TRACE_MAIN_THREAD : threads.current);
        EMIT(NULL, "thread_end", value_from_number(number));
        threads.is_taken[number] = false;
    }
    lock_release();
}

/* Past the limit, threads share the last number. */
void thread_announce(void)
{
    if (!threads.current) {
        pthread_key_create(&threads.key, thread_note_end);
        threads.current = TRACE_MAIN_THREAD;
    }

    uintptr_t number = (uintptr_t)pthread_getspecific(threads.key);
    if (!number) {
        for (number = TRACE_MAIN_THREAD; number < TRACE_MOST_THREADS && threads.is_taken[number];)
            number++;
        threads.is_taken[number] = true;
        pthread_setspecific(threads.key, (void *)number);
    }
    thread_select(number);
}

void threads_forget(void)
{
    if (threads.current)
        pthread_key_delete(threads.key);
    threads = (struct threads){0};
}

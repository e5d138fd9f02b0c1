#include "base/lock.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static _Thread_local unsigned held;

void lock_acquire(void)
{
    if (held++ == 0)
        pthread_mutex_lock(&mutex);
}

bool lock_try_acquire(void)
{
    if (held == 0 && pthread_mutex_trylock(&mutex) != 0)
        return false;
    held++;
    return true;
}

void lock_release(void)
{
    if (--held == 0)
        pthread_mutex_unlock(&mutex);
}

unsigned lock_suspend(void)
{
    const unsigned depth = held;

    held = 0;
    pthread_mutex_unlock(&mutex);
    return depth;
}

void lock_resume(unsigned depth)
{
    pthread_mutex_lock(&mutex);
    held = depth;
}

bool lock_wait(const struct timespec *deadline)
{
    if (!deadline)
        return pthread_cond_wait(&changed, &mutex) == 0;
    return pthread_cond_clockwait(&changed, &mutex, CLOCK_MONOTONIC, deadline) == 0;
}

void lock_notify(void)
{
    pthread_cond_broadcast(&changed);
}

struct timespec lock_deadline_after(unsigned milliseconds)
{
    struct timespec deadline;

    clock_gettime(CLOCK_MONOTONIC, &deadline);
    const long nanoseconds = deadline.tv_nsec + (long)(milliseconds % 1000) * 1000000;
    deadline.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;
    return deadline;
}

/* The parent's waiters do not exist in the child. */
static void lock_release_in_child(void)
{
    pthread_cond_init(&changed, NULL);
    lock_release();
}

__attribute__((constructor)) static void lock_guard_forks(void)
{
    pthread_atfork(lock_acquire, lock_release, lock_release_in_child);
}

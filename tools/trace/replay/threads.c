#include "replay/threads.h"

#include "replay/built_in.h"

static struct thread threads[TRACE_MOST_THREADS + 1];
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct thread *turn, *wanted;

void turn_give(struct thread *thread)
{
    pthread_mutex_lock(&mutex);
    turn = thread;
    pthread_cond_signal(&thread->wake);
    pthread_mutex_unlock(&mutex);
}

bool turn_await(struct thread *self)
{
    pthread_mutex_lock(&mutex);
    while (turn != self && !self->is_dismissed)
        pthread_cond_wait(&self->wake, &mutex);
    pthread_mutex_unlock(&mutex);
    return !self->is_dismissed;
}

static struct thread *thread_find(unsigned number)
{
    if (number >= TRACE_MAIN_THREAD && number <= TRACE_MOST_THREADS)
        return &threads[number];
    REPLAY_REFUSE("threads are numbered from %d to %d", TRACE_MAIN_THREAD, TRACE_MOST_THREADS);
    return NULL;
}

struct thread *thread_wanted(void)
{
    return replay.is_over ? &threads[TRACE_MAIN_THREAD] : wanted;
}

void thread_switch(unsigned thread)
{
    struct thread *found = thread_find(thread);

    if (found)
        wanted = found;
}

static void thread_dismiss(struct thread *thread)
{
    if (!thread->is_started)
        return;
    pthread_mutex_lock(&mutex);
    thread->is_dismissed = true;
    pthread_cond_signal(&thread->wake);
    pthread_mutex_unlock(&mutex);
    pthread_join(thread->id, NULL);
    thread->is_started = thread->is_dismissed = false;
}

void thread_end(unsigned thread)
{
    struct thread *found = thread_find(thread);

    if (found == wanted || thread == TRACE_MAIN_THREAD)
        REPLAY_REFUSE("neither the current thread nor thread %d can be ended", TRACE_MAIN_THREAD);
    else if (found)
        thread_dismiss(found);
}

struct thread *threads_open(void)
{
    turn = wanted = &threads[TRACE_MAIN_THREAD];
    turn->is_started = true;
    for (unsigned i = TRACE_MAIN_THREAD; i <= TRACE_MOST_THREADS; i++)
        pthread_cond_init(&threads[i].wake, NULL);
    return turn;
}

void threads_close(void)
{
    for (unsigned i = TRACE_MAIN_THREAD; i <= TRACE_MOST_THREADS; i++) {
        if (i != TRACE_MAIN_THREAD)
            thread_dismiss(&threads[i]);
        pthread_cond_destroy(&threads[i].wake);
    }
}

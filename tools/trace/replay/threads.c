/* Each thread of the trace is a real one, since contexts and errors belong to threads. */
#include "replay/state.h"

/* Only the thread whose turn it is runs, and it reads the trace itself. */
static struct thread {
    pthread_t id;
    pthread_cond_t wake;
    bool is_started, is_dismissed;
} threads[TRACE_MOST_THREADS + 1];

enum { MAIN_THREAD = 1 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct thread *turn, *wanted;

static void turn_give(struct thread *thread)
{
    pthread_mutex_lock(&mutex);
    turn = thread;
    pthread_cond_signal(&thread->wake);
    pthread_mutex_unlock(&mutex);
}

static bool turn_await(struct thread *self)
{
    pthread_mutex_lock(&mutex);
    while (turn != self && !self->is_dismissed)
        pthread_cond_wait(&self->wake, &mutex);
    pthread_mutex_unlock(&mutex);
    return !self->is_dismissed;
}

static void *thread_serve(void *thread)
{
    struct thread *self = thread;

    while (turn_await(self)) {
        while (!replay.is_over && wanted == self)
            statement_run();
        if (replay.is_over && self == &threads[MAIN_THREAD])
            break;
        turn_give(replay.is_over ? &threads[MAIN_THREAD] : wanted);
    }
    return NULL;
}

static struct thread *thread_find(unsigned number)
{
    if (number >= MAIN_THREAD && number <= TRACE_MOST_THREADS)
        return &threads[number];
    REPLAY_REFUSE("threads are numbered from %d to %d", MAIN_THREAD, TRACE_MOST_THREADS);
    return NULL;
}

void thread_switch(unsigned thread)
{
    struct thread *found = thread_find(thread);

    if (found && !found->is_started) {
        pthread_cond_init(&found->wake, NULL);
        found->is_started = pthread_create(&found->id, NULL, thread_serve, found) == 0;
        if (!found->is_started)
            REPLAY_REFUSE("thread %u cannot be started", thread);
    }
    if (found && found->is_started)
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
    pthread_cond_destroy(&thread->wake);
    thread->is_started = thread->is_dismissed = false;
}

void thread_end(unsigned thread)
{
    struct thread *found = thread_find(thread);

    if (found == wanted || thread == MAIN_THREAD)
        REPLAY_REFUSE("neither the current thread nor thread %d can be ended", MAIN_THREAD);
    else if (found)
        thread_dismiss(found);
}

void threads_run(void)
{
    struct thread *first = turn = wanted = &threads[MAIN_THREAD];

    first->is_started = true;
    pthread_cond_init(&first->wake, NULL);
    thread_serve(first);
    for (unsigned i = MAIN_THREAD + 1; i <= TRACE_MOST_THREADS; i++)
        thread_dismiss(&threads[i]);
    pthread_cond_destroy(&first->wake);
}

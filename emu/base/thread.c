#include "base/thread.h"

#include "base/util.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

struct start {
    void (*run)(void);
    sem_t running;
};

static void *thread_begin(void *argument)
{
    struct start *start = argument;
    void (*const run)(void) = start->run;

    sem_post(&start->running);
    run();
    return NULL;
}

unsigned threads_start(void (*run)(void), unsigned count)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    struct start start = {.run = run};
    sigset_t blocked, before;
    pthread_t thread;
    unsigned started = 0;

    /* The program's own signals must land on its own threads. */
    sigfillset(&blocked);
    for (size_t i = 0; i < ARRAY_SIZE(faults); i++)
        sigdelset(&blocked, faults[i]);
    sem_init(&start.running, 0, 0);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    for (; started < count && pthread_create(&thread, NULL, thread_begin, &start) == 0; started++)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    /* ASan locks its allocator as a thread starts, and a child forked just then would hang. */
    for (unsigned running = 0; running < started;)
        running += sem_wait(&start.running) == 0;
    sem_destroy(&start.running);
    return started;
}

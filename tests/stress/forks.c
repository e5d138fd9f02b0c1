/* Forks again and again while other threads paint. Each child paints too, and exits. */
#include "check.h"
#include "painter.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, FORKS = 20, PATIENCE_SECONDS = 60 };

static _Atomic bool is_over;
/* A thread that is still starting at a fork may hold the lock of ASan's allocator. */
static pthread_barrier_t all_running;

static void *paint(void *painter)
{
    pthread_barrier_wait(&all_running);
    do
        CHECK(!painter_paint(painter));
    while (!is_over);
    return NULL;
}

/* The frame that was queued before the fork is painted in both processes. */
static void child_run(struct painter *inherited)
{
    struct painter own;

    alarm(PATIENCE_SECONDS);
    painter_open(&own);
    CHECK(!painter_paint(&own) && !painter_paint(inherited));
    painter_close(&own);
    /* A callback that was running at the fork may not have counted itself. */
    CHECK(!cuStreamSynchronize(inherited->stream) && inherited->callbacks + 1 >= inherited->frames);
    inherited->callbacks = inherited->frames;
    painter_close(inherited);
    exit(EXIT_SUCCESS);
}

int main(void)
{
    static struct painter painters[THREADS], own;
    pthread_t threads[THREADS];
    int status;

    pthread_barrier_init(&all_running, NULL, THREADS + 1);
    painter_open(&own);
    for (size_t i = 0; i < THREADS; i++) {
        painter_open(&painters[i]);
        CHECK(!pthread_create(&threads[i], NULL, paint, &painters[i]));
    }
    pthread_barrier_wait(&all_running);
    for (int i = 0; i < FORKS; i++) {
        CHECK(!painter_paint(&own));
        if (fork() == 0)
            child_run(&own);
        CHECK(wait(&status) > 0 && status == 0);
    }
    is_over = true;
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        painter_close(&painters[i]);
    }
    painter_close(&own);
    CHECK(cuemu_check_leaks() == 0 && cuemu_finding_count(NULL) == 0);
    return 0;
}

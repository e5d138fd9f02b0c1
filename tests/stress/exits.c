/* Exits with work queued, a callback that never returns, and other threads still painting. */
#include "check.h"
#include "painter.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

enum { THREADS = 4 };

static struct painter painters[THREADS], own;
static pthread_t threads[THREADS];
static sem_t has_started;
static unsigned *pinned;

static void *paint(void *painter)
{
    CUresult result = painter_paint(painter);

    sem_post(&has_started);
    while (!result)
        result = painter_paint(painter);
    CHECK(result == CUDA_ERROR_DEINITIALIZED);
    return NULL;
}

static void never_return(void *unused)
{
    (void)unused;
    sem_post(&has_started);
    for (;;)
        pause();
}

/* The queued work has run, and no thread is left waiting for the callback. */
static void ending_check(int status, void *unused)
{
    (void)unused;
    CHECK(status == EXIT_SUCCESS && *pinned == 7);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

/* Registered before any library's constructor, and so run after the emulator's own handler. */
static void register_first(void)
{
    on_exit(ending_check, NULL);
}

__attribute__((used, section(".preinit_array"))) static void (*const first)(void) = register_first;

int main(void)
{
    CUstream stuck;

    CHECK(cuemu_set_options("check_leaks=0") && !sem_init(&has_started, 0, 0));
    for (size_t i = 0; i < THREADS; i++) {
        painter_open(&painters[i]);
        CHECK(!pthread_create(&threads[i], NULL, paint, &painters[i]) && !sem_wait(&has_started));
    }
    painter_open(&own);
    CHECK(!cuMemAllocHost((void **)&pinned, sizeof *pinned));
    CHECK(!cuStreamCreate(&stuck, CU_STREAM_NON_BLOCKING));
    CHECK(!cuLaunchHostFunc(stuck, never_return, NULL));
    while (sem_trywait(&has_started) != 0)
        CHECK(cuStreamQuery(stuck) == CUDA_ERROR_NOT_READY);
    CHECK(!cuMemsetD32Async((uintptr_t)pinned, 7, 1, own.stream));
    exit(EXIT_SUCCESS);
}

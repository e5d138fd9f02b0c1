#include "ptx/run/pool.h"

#include "base/thread.h"

#include <pthread.h>
#include <sched.h>

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t offered, finished;
    unsigned threads, wanted, joined, working;
    pool_task *task;
    void *context;
};

#define EMPTY_POOL                                                              \
    {                                                                           \
        .lock = PTHREAD_MUTEX_INITIALIZER, .offered = PTHREAD_COND_INITIALIZER, \
        .finished = PTHREAD_COND_INITIALIZER                                    \
    }

static struct pool pool = EMPTY_POOL;

static void forget_threads(void)
{
    pool = (struct pool)EMPTY_POOL;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, forget_threads);
}

unsigned pool_cpu_count(void)
{
    static unsigned count;
    cpu_set_t cpus;

    if (!count)
        count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (unsigned)CPU_COUNT(&cpus) : 1;
    return count;
}

static void serve(void)
{
    pthread_setname_np(pthread_self(), "cuemu-worker");
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (pool.joined >= pool.wanted)
            pthread_cond_wait(&pool.offered, &pool.lock);

        const unsigned number = ++pool.joined;

        pool.working++;
        pthread_mutex_unlock(&pool.lock);
        pool.task(pool.context, number);
        pthread_mutex_lock(&pool.lock);
        if (--pool.working == 0)
            pthread_cond_signal(&pool.finished);
    }
}

/* With too few, a launch is only slower. */
static void add_threads(unsigned count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, watch_for_forks);
    pool.threads += threads_start(serve, count - pool.threads);
}

/* No helper reads these between one offer's end and the next one's beginning. */
void pool_set_task(pool_task *task, void *context)
{
    pool.task = task;
    pool.context = context;
}

void pool_begin(unsigned count)
{
    if (pool.threads < count)
        add_threads(count);
    pthread_mutex_lock(&pool.lock);
    pool.wanted = count;
    pool.joined = 0;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.offered);
}

void pool_end(void)
{
    pthread_mutex_lock(&pool.lock);
    pool.wanted = 0;
    while (pool.working)
        pthread_cond_wait(&pool.finished, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

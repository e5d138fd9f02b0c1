#include "ptx/run/helpers.h"

#include "ptx/run/pool.h"
#include <time.h>

enum { NANOSECONDS_BEFORE_HELPERS = 20000 };

static u64 nanoseconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
}

void helpers_start_clock(struct run *run)
{
    run->has_helpers = false;
    run->start_time = nanoseconds_now();
}

void helpers_consider(struct worker *worker)
{
    struct run *run = worker->run;

    if (run->has_helpers || run->worker_count == 1)
        return;

    const u64 taken = worker->item + 1,
              left = run->tiling.item_count - min_u64(taken, run->tiling.item_count);
    const u64 elapsed = nanoseconds_now() - run->start_time;

    if (elapsed < NANOSECONDS_BEFORE_HELPERS ||
        (f64)elapsed * (f64)left < (f64)taken * 4 * NANOSECONDS_BEFORE_HELPERS)
        return;
    run->has_helpers = true;
    pool_begin((unsigned)min_u64(run->worker_count - 1, left));
}

#include "resource/overlap.h"

#include <stdatomic.h>

/* Time is counted in finished calls. */
static _Atomic uint64_t departures;
static _Thread_local uint64_t arrival;

static uint64_t now(void)
{
    return atomic_load_explicit(&departures, memory_order_relaxed);
}

void overlap_note_arrival(void)
{
    arrival = now();
}

void overlap_note_departure(void)
{
    atomic_store_explicit(&departures, now() + 1, memory_order_relaxed);
}

bool overlap_take_turn(struct last_use *last, const struct site *cuda_site)
{
    const bool overlaps = last->thread != &arrival && last->departure > arrival;

    *last = (struct last_use){.thread = &arrival, .departure = now() + 1, .cuda_site = cuda_site};
    return overlaps;
}

/*
 * Vector clocks. Each stream runs in a lane, and a clock says how far into each lane something is
 * known to come after. Streams beyond the lane count share lanes, as they share queues on hardware.
 */
#pragma once

#include "base/util.h"

enum { LANE_COUNT = 64 };

/* Times come from one counter, so they also give the order in which calls were made. */
struct tick {
    uint32_t lane;
    uint64_t time;
};

struct clock {
    uint32_t lanes_used;
    uint64_t times[LANE_COUNT];
};

static inline bool clock_covers(const struct clock *clock, struct tick tick)
{
    return clock->times[tick.lane] >= tick.time;
}

static inline void clock_join(struct clock *clock, const struct clock *other)
{
    for (uint32_t lane = 0; lane < other->lanes_used; lane++)
        clock->times[lane] = max_u64(clock->times[lane], other->times[lane]);
    clock->lanes_used = (uint32_t)max_u64(clock->lanes_used, other->lanes_used);
}

static inline void clock_advance(struct clock *clock, struct tick tick)
{
    clock->times[tick.lane] = tick.time;
    clock->lanes_used = (uint32_t)max_u64(clock->lanes_used, tick.lane + 1);
}

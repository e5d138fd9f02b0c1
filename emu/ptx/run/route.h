/* Where each lane of a shuffle gets its value. */
#pragma once

#include "ptx/code/lane_integer.h"
#include "ptx/run/lanes.h"

struct route {
    _Alignas(VECTOR_ALIGNMENT) u32 sources[WARP_SIZE], flags[WARP_SIZE];
};

enum { KNOWN_ROUTES = 16, MOST_WARP_VECTORS = 8 };

/* A route that every warp takes, with the first lane that each of its vectors draws on. */
struct known_route {
    struct route route;
    u32 firsts[MOST_WARP_VECTORS];
    u32 key; /* or 0 */
};

ALWAYS_INLINE void route_find(struct route *restrict route, enum warp_action action,
                              const u32 *source_lanes, const u32 *segments)
{
    const u32 is_up = predicate(action == WARP_SHUFFLE_UP),
              is_down = predicate(action == WARP_SHUFFLE_DOWN);
    const u32 is_butterfly = predicate(action == WARP_SHUFFLE_BUTTERFLY),
              is_index = ~(is_up | is_down | is_butterfly);

#pragma omp simd
    for (u32 lane = 0; lane < WARP_SIZE; lane++) {
        const u32 b = source_lanes[lane] & 31, fixed = segments[lane] >> 8 & 31;
        const s32 limit = (s32)lane_select32(lane, segments[lane] & 31, fixed);
        const s32 source =
            (s32)((is_up & (lane - b)) | (is_down & (lane + b)) | (is_butterfly & (lane ^ b)) |
                  (is_index & lane_select32(lane, b, fixed)));
        const u32 is_inside =
            lane_select32(predicate(source >= limit), predicate(source <= limit), is_up);

        route->sources[lane] = lane_select32((u32)source, lane, is_inside);
        route->flags[lane] = is_inside;
    }
}

/* Gathers one operation's accesses to watched memory into spans, and reports them. */
#pragma once

#include "ptx/run/worker.h"

struct watch;

/* Whether that lane's access includes the byte at `offset` of the watched memory. */
typedef bool watch_covers(const struct watch *watch, u32 lane, u64 offset);

struct watch {
    struct ptx_touch touch;
    struct batch *batch;
    const struct op *op;
    watch_covers *covers;
    const void *context;
    struct ptx_span spans[LANES];
};

static inline bool is_watched(const struct texture_watch *watch, enum ptx_access access)
{
    return (watch->reads && access & PTX_READ) || (watch->writes && access & PTX_WRITE);
}

void watch_begin(struct watch *watch, struct batch *batch, const struct op *op,
                 enum ptx_access access, watch_covers *covers);
void watch_report(struct watch *watch);

static inline void watch_add(struct watch *watch, void *cookie, u64 offset, u32 width)
{
    if (watch->touch.cookie != cookie || watch->touch.span_count == ARRAY_SIZE(watch->spans)) {
        watch_report(watch);
        watch->touch.cookie = cookie;
    }
    if (watch->touch.span_count) {
        struct ptx_span *last = &watch->spans[watch->touch.span_count - 1];
        const u64 distance = offset - last->offset;

        if (last->count == 1 && distance <= last->width && distance + width <= UINT32_MAX) {
            last->stride = last->width = (u32)max_u64(last->width, distance + width);
            return;
        }
        if (last->count == 1 && width == last->width && distance <= UINT32_MAX)
            last->stride = (u32)distance;
        if (width == last->width && distance == (u64)last->stride * last->count) {
            last->count++;
            return;
        }
    }
    watch->spans[watch->touch.span_count++] = (struct ptx_span){offset, width, width, 1};
}

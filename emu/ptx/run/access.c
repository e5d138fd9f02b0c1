#include "ptx/run/access.h"

#include "ptx/run/binding.h"
#include "ptx/run/failure.h"
#include "ptx/run/heap.h"
#include "ptx/run/watch.h"

enum verdict { ACCESS_GOOD, ACCESS_SKIPPED, ACCESS_OUTSIDE, ACCESS_MISALIGNED };

struct location {
    const struct window *window;
    u64 address, offset;
};

static enum verdict locate(struct batch *batch, const struct op *op, u32 lane,
                           struct location *location)
{
    const u32 size = access_bytes(op);

    location->window = window_find(batch, op, lane, location->address);

    const struct ptx_region *region = &location->window->region;

    location->offset = location->address - region->address;
    if (location->address & (size - 1))
        return ACCESS_MISALIGNED;
    if (region->is_read_only && op->code != OP_load)
        return ACCESS_OUTSIDE;
    if (range_fits(location->offset, size, region->size))
        return ACCESS_GOOD;
    if (op->memory.space != SPACE_SURFACE)
        return ACCESS_OUTSIDE;
    if (op->memory.boundary == BOUNDARY_TRAP && texture_of_lane(batch, op, lane, true))
        return ACCESS_OUTSIDE;
    if (op->memory.boundary != BOUNDARY_CLAMP || region->size < size)
        return ACCESS_SKIPPED;
    location->offset = (s32)location->address < 0 ? 0 : (region->size - size) & ~(u64)(size - 1);
    return ACCESS_GOOD;
}

static enum ptx_fault_kind fault_kind(const struct op *op, enum space space, enum verdict verdict)
{
    if (verdict == ACCESS_MISALIGNED)
        return space == SPACE_SURFACE ? PTX_FAULT_MISALIGNED_SURFACE : PTX_FAULT_MISALIGNED;
    if (space == SPACE_PARAMETER || op->memory.space == SPACE_CONSTANT)
        return PTX_FAULT_OUTSIDE_CONSTANT;
    return space == SPACE_SHARED    ? PTX_FAULT_OUTSIDE_SHARED
           : space == SPACE_LOCAL   ? PTX_FAULT_OUTSIDE_LOCAL
           : space == SPACE_SURFACE ? PTX_FAULT_OUTSIDE_SURFACE
                                    : PTX_FAULT_OUTSIDE_GLOBAL;
}

/* Returns whether the launch goes on. */
static bool report_fault(struct batch *batch, const struct op *op, u32 lane,
                         const struct location *location, enum verdict verdict)
{
    const struct run *run = batch->worker->run;
    const struct window *window = location->window;
    struct ptx_fault fault = {
        .kind = fault_kind(op, window->space, verdict),
        .access = access_kind(op),
        .address = window->space == SPACE_GLOBAL ? location->address : location->offset,
        .limit = window->region.size,
        .size = access_bytes(op),
    };

    if (window->space == SPACE_SHARED) {
        const u64 start = op->memory.space == SPACE_GENERIC
                              ? window_address(batch->kernel->first_window, SPACE_SHARED)
                              : 0;

        fault.address = location->address - start;
        fault.limit = run->shared_bytes;
        fault.nearest = shared_variable_near(run, fault.address);
    } else if (fault.kind == PTX_FAULT_OUTSIDE_GLOBAL &&
               heap_spans(run->launch->heap, fault.address)) {
        fault.kind = PTX_FAULT_OUTSIDE_HEAP;
        fault.nearest = heap_block_near(run->launch->heap, fault.address);
    } else if (window->space == SPACE_SURFACE) {
        fault.address = input_lane(batch, op, INPUT_BASE, lane);
        fault.coordinates[0] = (s32)location->address;
        fault.coordinates[1] = (s32)input_lane(batch, op, INPUT_ROW, lane);
        fault.coordinates[2] = (s32)input_lane(batch, op, INPUT_SLICE, lane);
    }
    return batch_report_fault(batch, op, lane, &fault);
}

static bool lane_covers(const struct watch *watch, u32 lane, u64 offset)
{
    struct location location = {.address = lane_address(watch->batch, watch->op, lane)};

    return locate(watch->batch, watch->op, lane, &location) == ACCESS_GOOD &&
           location.window->region.watch.cookie == watch->touch.cookie &&
           offset - location.window->watch_offset - location.offset < access_bytes(watch->op);
}

static bool find_target(struct watch *watch, u32 lane, u64 address, struct target *target)
{
    struct location location = {.address = address};
    const enum verdict verdict = locate(watch->batch, watch->op, lane, &location);
    const struct window *window = location.window;

    *target = (struct target){.space = window->space};
    if (verdict != ACCESS_GOOD)
        return verdict == ACCESS_SKIPPED ||
               report_fault(watch->batch, watch->op, lane, &location, verdict);
    target->bytes = window->space == SPACE_LOCAL ? local_bytes(watch->batch, lane, location.offset)
                                                 : window->region.bytes + location.offset;
    if (is_watched(&window->region.watch, watch->touch.access))
        watch_add(watch, window->region.watch.cookie, window->watch_offset + location.offset,
                  access_bytes(watch->op));
    return true;
}

bool access_locate_lanes(struct batch *batch, const struct op *op, struct target *targets)
{
    struct watch watch;

    watch_begin(&watch, batch, op, access_kind(op), lane_covers);
    FOR_EACH_LANE (lane, &batch->active) {
        if (!find_target(&watch, lane, lane_address(batch, op, lane), &targets[lane]))
            return false;
    }
    watch_report(&watch);
    return true;
}

/* There are no more spans than lanes, so none is reported before the end. */
static void add_spans(struct watch *watch, const struct pattern *pattern, u64 start)
{
    void *cookie = watch->touch.cookie;

    FOR_EACH_WARP (warp, watch->batch->active_warps) {
        const u32 first = warp * WARP_SIZE, active = watch->batch->active.warps[warp];

        if (active == UINT32_MAX && pattern->runs >> warp & 1) {
            watch_add(watch, cookie, start + (u64)pattern_offset(pattern, first),
                      pattern->size * WARP_SIZE);
            continue;
        }
        for (u32 rest = active; rest; rest &= rest - 1)
            watch_add(watch, cookie, start + (u64)pattern_offset(pattern, first + lowest_bit(rest)),
                      pattern->size);
    }
}

static void copy_spans(struct ptx_span *to, const struct ptx_span *from, size_t count, u64 shift)
{
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        to[i].offset += shift;
    }
}

void plan_observe(struct batch *batch, const struct op *op, const struct plan *plan)
{
    struct pattern *pattern = plan->pattern;
    const u64 start = plan->window->watch_offset + plan->start;
    const bool is_whole = lanes_within(&pattern->lanes, &batch->active);
    struct watch watch;

    watch_begin(&watch, batch, op, access_kind(op), lane_covers);
    watch.touch.cookie = plan->window->region.watch.cookie;
    if (is_whole && pattern->span_count) {
        watch.touch.span_count = pattern->span_count;
        copy_spans(watch.spans, pattern->spans, pattern->span_count, start);
    } else {
        add_spans(&watch, pattern, start);
        if (is_whole && watch.touch.span_count <= KEPT_SPANS) {
            pattern->span_count = (u32)watch.touch.span_count;
            copy_spans(pattern->spans, watch.spans, pattern->span_count, -start);
        }
    }
    watch_report(&watch);
}

/* The words of a lane's local memory are not next to each other. */
static uint8_t *target_bytes(const struct target *target, u32 offset)
{
    return target->bytes + (target->space == SPACE_LOCAL ? offset * LANES : offset);
}

static u64 target_read(const struct target *target, u32 offset, u32 size)
{
    u32 words[2] = {0};

    if (!target->bytes)
        return 0;

    const uint8_t *bytes = target_bytes(target, offset);

    if (size < sizeof(u32))
        return size == 1 ? bytes[0] : bytes[0] | (u32)bytes[1] << 8;
    memcpy(&words[0], bytes, sizeof(u32));
    if (size == sizeof(u64))
        memcpy(&words[1], target_bytes(target, offset + 4), sizeof(u32));
    return (u64)words[1] << 32 | words[0];
}

static void target_write(const struct target *target, u32 offset, u32 size, u64 bits)
{
    if (size < sizeof(u32)) {
        memcpy(target->bytes, &bits, size);
        return;
    }
    for (u32 done = 0; done < size; done += sizeof(u32))
        memcpy(target_bytes(target, offset + done), &(u32){(u32)(bits >> 8 * done)}, sizeof(u32));
}

bool access_read(struct batch *batch, const struct op *op, u32 lane, u64 address, u32 size,
                 u64 *bits)
{
    const struct op load = {
        .code = OP_load,
        .pc = op->pc,
        .memory = {.space = SPACE_GENERIC, .element_bytes = (uint8_t)size, .element_count = 1}};
    struct target target;
    struct watch watch;

    watch_begin(&watch, batch, &load, PTX_READ, NULL);
    if (!find_target(&watch, lane, address, &target))
        return false;
    watch_report(&watch);
    *bits = target_read(&target, 0, size);
    return true;
}

const struct op *access_load_lanes(struct batch *batch, const struct op *op)
{
    const u32 size = op->memory.element_bytes;
    struct target targets[LANES];

    if (!access_locate_lanes(batch, op, targets))
        return NULL;
    for (u32 i = 0; i < op->memory.element_count; i++) {
        void *results = register_vary(batch, op->out[i], op->wide_outputs);

        FOR_EACH_LANE (lane, &batch->active)
            lane_write(results, op->wide_outputs, lane,
                       target_read(&targets[lane], i * size, size));
    }
    return op + 1;
}

const struct op *access_store_lanes(struct batch *batch, const struct op *op)
{
    const u32 size = op->memory.element_bytes;
    struct target targets[LANES];

    if (!access_locate_lanes(batch, op, targets))
        return NULL;
    FOR_EACH_LANE (lane, &batch->active) {
        for (u32 i = 0; targets[lane].bytes && i < op->memory.element_count; i++)
            target_write(&targets[lane], i * size, size,
                         input_lane(batch, op, INPUT_DATA + i, lane));
    }
    return op + 1;
}

#include "record/shared.h"

#include "gpu/queue.h"
#include "record/emit.h"
#include "record/places.h"
#include "runtime/registry.h"

#include <utlist.h>

enum { GRAIN = 4096, ALIGNMENT = 8 };

struct shared {
    struct entry *entry;
    uint64_t size;
    uint8_t *known; /* NULL until the trace has written it */
    bool is_read_by_kernels;
    uint64_t unchecked_begin, unchecked_end; /* what the device has written */
    struct clock written;
    struct shared *prev, *next;
};

static struct shared *all;
static size_t count, count_after_sweep;
static bool has_unchecked;

/* An entry that has been given to something else no longer points back. */
static bool shared_is_alive(const struct shared *shared)
{
    const struct entry *entry = shared->entry;

    if (entry->shared != shared || entry_find(entry->key) != entry)
        return false;
    return entry->owner.kind == OWNER_REGION ? owner_is_alive(entry->owner)
                                             : host_symbol_find(HANDLE_POINTER(entry->key)) != NULL;
}

static void shared_remove(struct shared *shared)
{
    if (shared->entry->shared == shared)
        shared->entry->shared = NULL;
    DL_DELETE(all, shared);
    count--;
    free(shared->known);
    free(shared);
}

static void dead_remove(void)
{
    struct shared *shared, *next;

    DL_FOREACH_SAFE (all, shared, next) {
        if (!shared_is_alive(shared))
            shared_remove(shared);
    }
    count_after_sweep = count;
}

void shared_add(struct entry *entry, uint64_t size, bool is_read_by_kernels)
{
    if (entry->shared)
        return;
    if (count > 2 * count_after_sweep)
        dead_remove();
    entry->shared = trace_needed(malloc(sizeof *entry->shared));
    *entry->shared = (struct shared){entry, size, .is_read_by_kernels = is_read_by_kernels};
    DL_APPEND(all, entry->shared);
    count++;
}

void shared_forget(void)
{
    while (all)
        shared_remove(all);
    count_after_sweep = 0;
}

static struct shared *shared_find(uint64_t address)
{
    const struct region *region = region_near(address);
    const struct entry *entry = entry_find(region ? region->address : address);

    return entry && entry->shared && shared_is_alive(entry->shared) ? entry->shared : NULL;
}

static struct place place_within(const struct shared *shared, uint64_t begin, uint64_t end)
{
    return place_from_bytes(
        value_add(value_from_name(&shared->entry->name), 0, NULL, (int64_t)begin),
        shared->known + begin, end - begin);
}

/* Takes in the bytes from `begin` to `end`, less the words at both ends that have not changed. */
static void change_write(struct shared *shared, uint64_t begin, uint64_t end)
{
    const uint8_t *bytes = HANDLE_POINTER(shared->entry->key);

    while (begin < end && bytes[begin] == shared->known[begin])
        begin++;
    while (begin < end && bytes[end - 1] == shared->known[end - 1])
        end--;
    if (begin == end)
        return;
    begin -= begin % ALIGNMENT;
    end = min_u64(round_up(end, ALIGNMENT), shared->size);
    memcpy(shared->known + begin, bytes + begin, end - begin);

    const struct place place = place_within(shared, begin, end);
    place_write(&place);
}

static void range_update(struct shared *shared, uint64_t begin, uint64_t end)
{
    const uint8_t *bytes = HANDLE_POINTER(shared->entry->key);
    uint64_t changed = begin;

    /* A driver does not clear new memory, so zeros have to be written too. */
    if (!shared->known) {
        shared->known = memcpy(trace_needed(malloc(shared->size)), bytes, shared->size);

        const struct place place = place_within(shared, 0, shared->size);
        place_write(&place);
        return;
    }
    for (uint64_t at = begin; at < end; at += GRAIN) {
        const uint64_t size = min_u64(end - at, GRAIN);

        if (memcmp(bytes + at, shared->known + at, size) == 0) {
            change_write(shared, changed, at);
            changed = at + size;
        }
    }
    change_write(shared, changed, end);
}

void shared_update(uint64_t address, uint64_t size)
{
    struct shared *shared = shared_find(address);

    if (shared) {
        const uint64_t begin = min_u64(address - shared->entry->key, shared->size);

        range_update(shared, begin, begin + min_u64(size, shared->size - begin));
    }
}

void shared_update_for_launch(void)
{
    dead_remove();
    for (struct shared *shared = all; shared; shared = shared->next) {
        if (shared->is_read_by_kernels)
            range_update(shared, 0, shared->size);
    }
}

void shared_work_starts(uint64_t address, uint64_t size, bool is_kernel)
{
    struct shared *shared = shared_find(address);

    if (shared)
        shared->is_read_by_kernels |= is_kernel;
    shared_update(address, size);
}

void shared_work_ends(const struct work *work, uint64_t address, uint64_t size)
{
    struct shared *shared = shared_find(address);

    if (!shared || !shared->known)
        return;

    const uint64_t begin = address - shared->entry->key;
    if (memcmp(shared->known + begin, HANDLE_POINTER(address), size) == 0)
        return;
    memcpy(shared->known + begin, HANDLE_POINTER(address), size);
    shared->unchecked_begin =
        shared->unchecked_end ? min_u64(shared->unchecked_begin, begin) : begin;
    shared->unchecked_end = max_u64(shared->unchecked_end, begin + size);
    clock_advance(&shared->written, work->tick);
    has_unchecked = true;
}

static bool host_has_waited(const struct clock *clock)
{
    for (uint32_t lane = 0; lane < clock->lanes_used; lane++) {
        if (!clock_covers(queue_host_clock(), (struct tick){lane, clock->times[lane]}))
            return false;
    }
    return true;
}

void shared_check(void)
{
    if (!has_unchecked)
        return;
    has_unchecked = false;
    dead_remove();
    for (struct shared *shared = all; shared; shared = shared->next) {
        if (shared->unchecked_end && !host_has_waited(&shared->written)) {
            has_unchecked = true;
        } else if (shared->unchecked_end) {
            const struct place place =
                place_within(shared, shared->unchecked_begin, shared->unchecked_end);

            place_check(&place);
            shared->unchecked_end = 0;
        }
    }
}

#include "record/locks.h"

#include "record/emit.h"
#include "record/places.h"
#include "record/pointers.h"

#include <stdio.h>
#include <utlist.h>

/* A finished lock keeps its name for a while, in case the program goes on using its pointer. */
enum { FINISHED_LOCKS_KEPT = 64 };

struct lock {
    const struct resource *resource; /* only compared, as it may be gone */
    uint32_t index;
    uintptr_t storage, storage_size;
    struct host_rows rows;
    enum access access;
    uint64_t hash; /* of what the trace knows to be there, if `is_known` */
    bool is_open, is_known;
    unsigned number;
    struct trace_name name; /* has no type if the program was given no pointer */
    char text[NAME_ROOM];
    struct layout layout;
    struct lock *prev, *next;
};

static struct lock *locks; /* the latest comes last */
static unsigned lock_count;

static struct lock *lock_take(const struct resource *resource, uint32_t index, const void *first)
{
    struct lock *lock, *oldest = NULL;
    unsigned finished = 0;

    DL_FOREACH (locks, lock) {
        const bool is_same = lock->resource == resource && lock->index == index;

        /* One that is still open at the same place was of a resource that has been released. */
        if (is_same && (!lock->is_open || (lock->rows.given == first &&
                                           resource->subresources[index].lock_count == 1)))
            break;
        if (is_same && resource->subresources[index].lock_count == 1)
            lock->is_open = false;
        if (!lock->is_open && finished++ == 0)
            oldest = lock;
    }
    if (!lock && finished >= FINISHED_LOCKS_KEPT)
        lock = oldest;
    if (lock) {
        DL_DELETE(locks, lock);
        return lock;
    }
    lock = trace_needed(malloc(sizeof *lock));
    lock->number = ++lock_count;
    return lock;
}

void lock_note(struct resource *resource, uint32_t index, const struct host_rows *rows,
               enum access access)
{
    struct recorded_call *call = current_call;

    if (!call)
        return;

    struct lock *lock = call->lock = lock_take(resource, index, rows->given);
    *lock = (struct lock){resource,
                          index,
                          (uintptr_t)resource->storage.bytes,
                          resource->storage.size,
                          *rows,
                          access,
                          .is_open = true,
                          .number = lock->number};
    layout_name(&lock->layout, "lock_", lock->number);
    DL_APPEND(locks, lock);
}

struct trace_value *lock_bind(struct lock *lock, const struct trace_type *type)
{
    snprintf(lock->text, sizeof lock->text, "lock%u", lock->number);
    lock->name = (struct trace_name){lock->text, type, 0};
    return binding_from_name(&lock->name);
}

struct layout *lock_layout(struct lock *lock)
{
    return &lock->layout;
}

static struct trace_value *measure_spell(const struct measure *measure)
{
    return measure->name.type ? value_from_name(&measure->name) : NULL;
}

static struct place place_from_lock(const struct lock *lock)
{
    return (struct place){value_from_name(&lock->name), measure_spell(&lock->layout.pitch),
                          measure_spell(&lock->layout.slice), lock->rows};
}

void lock_check(struct lock *lock)
{
    if (!lock->name.type || !(lock->access & ACCESS_READ))
        return;

    const struct place place = place_from_lock(lock);
    lock->hash = place_check(&place);
    lock->is_known = true;
}

/* Nested locks end in any order, so each unlock writes what all of them have changed. */
void unlock_note(struct resource *resource, uint32_t index)
{
    struct lock *lock;

    DL_FOREACH (locks, lock) {
        if (!lock->is_open || lock->resource != resource || lock->index != index)
            continue;
        lock->is_open = resource->subresources[index].lock_count > 1;
        if (!lock->name.type || !(lock->access & ACCESS_WRITE))
            continue;

        const struct place place = place_from_lock(lock);
        if (!lock->is_known || lock->hash != place_hash(&place))
            place_write(&place);
        lock->is_known = false;
    }
}

void trespass_note(uintptr_t address)
{
    struct layout *layout;
    struct trace_value *pointer = address_spell(address, &layout);
    const struct lock *lock;

    DL_FOREACH (locks, lock) {
        if (lock->name.type && address - lock->storage < lock->storage_size)
            pointer = value_add(value_from_name(&lock->name), 0, NULL,
                                (int64_t)(address - (uintptr_t)lock->rows.given));
    }
    if (pointer)
        EMIT(NULL, "host_hash", pointer, value_from_number(0), value_from_number(1),
             value_from_number(1));
}

void locks_forget(void)
{
    for (struct lock *next; locks; locks = next) {
        next = locks->next;
        free(locks);
    }
    lock_count = 0;
}

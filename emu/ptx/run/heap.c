#include "ptx/run/heap.h"

#include <pthread.h>
#include <stdlib.h>

/* Measured: an H100 puts blocks of 64 bytes 80 apart. */
enum { GRANULE_BYTES = 16 };
enum granule { FREE, FIRST, FOLLOWING };

struct ptx_heap {
    u64 address, size;
    size_t count, next; /* the search goes on from where it last ended, so reuse comes late */
    uint8_t *granules;
    /* For a first granule, its block's size in bytes. For a following one, the first's index. */
    u64 notes[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

enum status ptx_heap_create(uint64_t address, uint64_t size, struct ptx_heap **heap)
{
    const size_t count = size / GRANULE_BYTES;

    *heap = calloc(1, sizeof **heap + count * (sizeof(u64) + 1));
    if (!*heap)
        return fail_no_memory();
    **heap = (struct ptx_heap){.address = address,
                               .size = size,
                               .count = count,
                               .granules = (uint8_t *)((*heap)->notes + count)};
    return STATUS_OK;
}

void ptx_heap_free(struct ptx_heap *heap)
{
    free(heap);
}

bool heap_spans(const struct ptx_heap *heap, u64 address)
{
    return heap && address - heap->address < heap->size;
}

/* A spare granule ends each block, so that an overrun does not land in the next. */
static size_t granules_for(u64 size)
{
    return divide_up(size, GRANULE_BYTES) + 1;
}

static uint8_t *find_room(struct ptx_heap *heap, size_t from, size_t needed)
{
    uint8_t *const end = heap->granules + heap->count;

    for (uint8_t *start = heap->granules + from;
         (start = memchr(start, FREE, (size_t)(end - start)));) {
        if (needed > (size_t)(end - start))
            break;

        uint8_t *taken = memchr(start, FIRST, needed);

        if (!taken)
            return start;
        start = taken;
    }
    return NULL;
}

static u64 claim(struct ptx_heap *heap, u64 size)
{
    const size_t needed = granules_for(size);
    uint8_t *start = find_room(heap, heap->next, needed);

    if (!start && !(start = find_room(heap, 0, needed)))
        return 0;

    const size_t first = (size_t)(start - heap->granules);

    memset(start, FOLLOWING, needed);
    *start = FIRST;
    heap->notes[first] = size;
    for (size_t i = 1; i < needed; i++)
        heap->notes[first + i] = first;
    heap->next = first + needed;
    return heap->address + first * GRANULE_BYTES;
}

u64 heap_take(struct ptx_heap *heap, u64 size)
{
    pthread_mutex_lock(&lock);
    const u64 address = heap ? claim(heap, size) : 0;
    pthread_mutex_unlock(&lock);
    return address;
}

static struct ptx_extent block_near(const struct ptx_heap *heap, u64 address)
{
    const size_t index = (address - heap->address) / GRANULE_BYTES;

    if (index >= heap->count || heap->granules[index] == FREE)
        return (struct ptx_extent){0};

    const size_t first = heap->granules[index] == FIRST ? index : heap->notes[index];

    return (struct ptx_extent){heap->address + first * GRANULE_BYTES, heap->notes[first], NULL};
}

struct ptx_extent heap_block_near(const struct ptx_heap *heap, u64 address)
{
    pthread_mutex_lock(&lock);
    const struct ptx_extent block = block_near(heap, address);
    pthread_mutex_unlock(&lock);
    return block;
}

bool heap_give_back(struct ptx_heap *heap, u64 address)
{
    if (!heap_spans(heap, address))
        return false;
    pthread_mutex_lock(&lock);

    const struct ptx_extent block = block_near(heap, address);

    if (block.start == address)
        memset(heap->granules + (address - heap->address) / GRANULE_BYTES, FREE,
               granules_for(block.size));
    pthread_mutex_unlock(&lock);
    return block.start == address;
}

/* malloc and free in device code. The books are kept on the host, out of a stray store's reach. */
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"

#include <pthread.h>
#include <stdlib.h>

enum { GRANULE_BYTES = 32 };
enum granule { FREE, FIRST, FOLLOWING };

struct ptx_heap {
    u64 address;
    size_t count, next; /* the search goes on from where it last ended */
    uint8_t granules[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

enum status ptx_heap_create(uint64_t address, uint64_t size, struct ptx_heap **heap)
{
    *heap = calloc(1, sizeof **heap + size / GRANULE_BYTES);
    if (!*heap)
        return fail_no_memory();
    (*heap)->address = address;
    (*heap)->count = size / GRANULE_BYTES;
    return STATUS_OK;
}

void ptx_heap_free(struct ptx_heap *heap)
{
    free(heap);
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

static u64 heap_take(struct ptx_heap *heap, u64 size)
{
    const size_t needed = max_u64(divide_up(size, GRANULE_BYTES), 1);
    uint8_t *start = find_room(heap, heap->next, needed);

    if (!start && !(start = find_room(heap, 0, needed)))
        return 0;
    memset(start, FOLLOWING, needed);
    *start = FIRST;
    heap->next = (size_t)(start - heap->granules) + needed;
    return heap->address + (size_t)(start - heap->granules) * GRANULE_BYTES;
}

static bool heap_give_back(struct ptx_heap *heap, u64 address)
{
    size_t index = (address - heap->address) / GRANULE_BYTES;

    if ((address - heap->address) % GRANULE_BYTES || index >= heap->count ||
        heap->granules[index] != FIRST)
        return false;
    do
        heap->granules[index++] = FREE;
    while (index < heap->count && heap->granules[index] == FOLLOWING);
    return true;
}

const struct op *run_malloc(struct batch *batch, const struct op *op)
{
    struct ptx_heap *heap = batch->worker->run->launch->heap;
    void *results = register_vary(batch, op->out[0], op->wide_outputs);

    pthread_mutex_lock(&lock);
    FOR_EACH_LANE (lane, &batch->active)
        lane_write(results, op->wide_outputs, lane,
                   heap ? heap_take(heap, input_lane(batch, op, 0, lane)) : 0);
    pthread_mutex_unlock(&lock);
    return op + 1;
}

const struct op *run_free(struct batch *batch, const struct op *op)
{
    struct ptx_heap *heap = batch->worker->run->launch->heap;

    FOR_EACH_LANE (lane, &batch->active) {
        const u64 address = input_lane(batch, op, 0, lane);

        pthread_mutex_lock(&lock);
        const bool is_good = !address || (heap && heap_give_back(heap, address));
        pthread_mutex_unlock(&lock);
        if (!is_good)
            return batch_fail(batch, op, lane, STATUS_ILLEGAL_ADDRESS,
                              "free of 0x%llx, which malloc did not give, or which is already free",
                              (unsigned long long)address);
    }
    return op + 1;
}

#include "replay/memory.h"

#include "replay/system.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

enum { LARGEST_UNPAGED = 1 << 16 };

static const uint64_t most_live_bytes = 1ull << 32;

static void *tree;
static _Atomic uint64_t live_bytes; /* a stand-in gives its share back on any thread */
static uint64_t scratch_bytes;
static struct block *lent, *paged_scratch, *kept;

static int block_compare(const void *left, const void *right)
{
    const struct block *a = left, *b = right;
    const uintptr_t first_a = (uintptr_t)a->bytes, first_b = (uintptr_t)b->bytes;

    return (first_a >= first_b + b->size) - (first_a + a->size <= first_b);
}

bool budget_take(uint64_t size)
{
    if (size > most_live_bytes - live_bytes) {
        REPLAY_REFUSE("the trace holds more data and buffers than the limit of %" PRIu64 " bytes",
                      most_live_bytes);
        return false;
    }
    live_bytes += size;
    return true;
}

void budget_give_back(uint64_t size)
{
    live_bytes -= size;
}

struct block *block_create(uint8_t *bytes, size_t size)
{
    const bool is_paged = !bytes && size > LARGEST_UNPAGED;

    size += !size;
    if (!budget_take(size)) {
        free(bytes);
        return NULL;
    }
    if (!bytes && !(bytes = is_paged ? pages_allocate(size) : calloc(1, size))) {
        REPLAY_REFUSE("there is no memory for %" PRIu64 " bytes", (uint64_t)size);
        budget_give_back(size);
        return NULL;
    }

    struct block *block = trace_needed(malloc(sizeof *block));
    *block = (struct block){.bytes = bytes, .size = size, .is_paged = is_paged};
    trace_needed(tsearch(block, &tree, block_compare));
    return block;
}

void block_free(struct block *block)
{
    if (!block)
        return;
    if (block->is_kept) {
        block->next = kept;
        kept = block;
        return;
    }
    tdelete(block, &tree, block_compare);
    budget_give_back(block->size);
    if (block->is_paged)
        pages_free(block->bytes, block->size);
    else
        free(block->bytes);
    free(block);
}

void kept_blocks_free(void)
{
    while (kept) {
        struct block *block = kept;

        kept = block->next;
        block->is_kept = false;
        block_free(block);
    }
}

static void list_add(struct block **list, const void *bytes, size_t size)
{
    struct block *block = trace_allocate(replay.arena, sizeof *block);

    *block = (struct block){.bytes = (uint8_t *)bytes, .size = size, .next = *list};
    *list = block;
}

/* A call that is given an absurd count refuses it, so the pages are never touched. */
void *scratch_allocate(uint64_t count, size_t size)
{
    if (count <= LARGEST_UNPAGED / size)
        return trace_allocate(replay.arena, count * size);

    void *pages = count <= TRACE_LARGEST_ARRAY / size ? pages_allocate(count * size) : NULL;
    if (pages)
        list_add(&paged_scratch, pages, count * size);
    else
        REPLAY_REFUSE(
            "an array's count asks for more memory than there is, or than the limit of %" PRIu64
            " bytes",
            TRACE_LARGEST_ARRAY);
    return pages;
}

void *scratch_allocate_bytes(size_t size)
{
    if (!budget_take(size))
        return NULL;
    scratch_bytes += size;
    return scratch_allocate(size, 1);
}

void scratch_lend(const void *bytes, size_t size)
{
    list_add(&lent, bytes, size);
}

void scratch_release(void)
{
    for (; paged_scratch; paged_scratch = paged_scratch->next)
        pages_free(paged_scratch->bytes, paged_scratch->size);
    lent = NULL;
    budget_give_back(scratch_bytes);
    scratch_bytes = 0;
}

static bool block_holds(const struct block *block, const void *bytes, size_t size)
{
    return range_fits((uintptr_t)bytes - (uintptr_t)block->bytes, size, block->size);
}

static bool memory_is_own(const void *bytes, size_t size, bool is_kept)
{
    for (const struct block *block = lent; block && !is_kept; block = block->next) {
        if (block_holds(block, bytes, size))
            return true;
    }

    struct block *const *node =
        tfind(&(struct block){.bytes = (uint8_t *)bytes, .size = 1}, &tree, block_compare);
    if (node && block_holds(*node, bytes, size)) {
        (*node)->is_kept |= is_kept;
        return true;
    }
    return false;
}

bool replay_permits(const void *bytes, size_t size, bool is_kept)
{
    enum cuemu_memory memory = CUEMU_MEMORY_FOREIGN;

    if (memory_is_own(bytes, size, is_kept))
        return true;
    if (!is_kept)
        memory = replay.settings.backend->reach ? replay.settings.backend->reach(bytes, size)
                                                : CUEMU_MEMORY_LENT;
    if (memory != CUEMU_MEMORY_FOREIGN)
        return memory == CUEMU_MEMORY_LENT;
    REPLAY_REFUSE("%s would %s %" PRIu64 " bytes of host memory that are not all within one %s",
                  replay.step.statement->call->name, is_kept ? "keep" : "touch", (uint64_t)size,
                  is_kept ? "buffer from host_alloc" : "of the trace's buffers, values or locks");
    return false;
}

uint64_t rows_span(size_t pitch, size_t width, size_t rows)
{
    uint64_t span;

    if (width == 0 || rows == 0)
        return 0;
    return __builtin_mul_overflow(pitch, rows - 1, &span) ||
                   __builtin_add_overflow(span, width, &span)
               ? UINT64_MAX
               : span;
}

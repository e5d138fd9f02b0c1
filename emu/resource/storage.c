#include "resource/storage.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static bool storage_is_mapped(const struct storage *storage)
{
    return storage->owns_pages || storage->size >= HUGE_PAGE;
}

/* Huge pages make a frame quick to touch and to protect: four entries instead of two thousand. */
static size_t storage_page_size(const struct storage *storage)
{
    return storage->size >= HUGE_PAGE ? HUGE_PAGE : (size_t)getpagesize();
}

size_t storage_page_span(const struct storage *storage)
{
    return round_up(storage->size, storage_page_size(storage));
}

static uint8_t *pages_map(size_t size, size_t alignment)
{
    const size_t slack = alignment - (size_t)getpagesize();
    /* Memory is committed at its first use, and faulting small pages in one by one is slower. */
    const int populate = slack == 0 ? MAP_POPULATE : 0;
    uint8_t *pages = mmap(NULL, size + slack, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | populate, -1, 0);

    if (pages == MAP_FAILED)
        return NULL;
    if (slack == 0)
        return pages;

    const size_t before = round_up((uintptr_t)pages, alignment) - (uintptr_t)pages;
    if (before > 0)
        munmap(pages, before);
    if (before < slack)
        munmap(pages + before + size, slack - before);
    madvise(pages + before, size, MADV_HUGEPAGE);
    return pages + before;
}

enum status storage_commit(struct storage *storage)
{
    if (!storage->bytes)
        storage->bytes = storage_is_mapped(storage)
                             ? pages_map(storage_page_span(storage), storage_page_size(storage))
                             : calloc(1, storage->size);
    return storage->bytes ? STATUS_OK : fail_no_memory();
}

void storage_release(struct storage *storage)
{
    if (storage->is_borrowed)
        return;
    if (storage->bytes && storage_is_mapped(storage))
        munmap(storage->bytes, storage_page_span(storage));
    else
        free(storage->bytes);
    storage->bytes = NULL;
}

#include "gpu/space.h"

#include "base/options.h"

#include <errno.h>
#include <inttypes.h>
#include <search.h>
#include <string.h>
#include <sys/mman.h>

enum { GRANULE = 4096 };

static struct space {
    _Atomic uint64_t begin, end; /* the fault handler reads these */
    uint64_t cursor;
} spaces[2];

static void *extents;

static int extent_compare(const void *left, const void *right)
{
    const struct extent *a = left, *b = right;

    return (a->begin >= b->end) - (a->end <= b->begin);
}

struct extent *space_find(uint64_t begin, uint64_t end)
{
    struct extent *const *node = tfind(&(struct extent){begin, end}, &extents, extent_compare);

    return node ? *node : NULL;
}

enum status space_insert(struct extent *extent)
{
    struct extent *const *node = tsearch(extent, &extents, extent_compare);

    if (!node)
        return fail_no_memory();
    return *node == extent ? STATUS_OK : fail(STATUS_INVALID_VALUE, "the addresses are in use");
}

void space_remove(struct extent *extent)
{
    tdelete(extent, &extents, extent_compare);
}

bool space_is_reserved(uint64_t address)
{
    for (const struct space *space = spaces; space < spaces + ARRAY_SIZE(spaces); space++) {
        if (address >= space->begin && address < space->end)
            return true;
    }
    return false;
}

static bool space_map(struct space *space, uint64_t hint, uint64_t size, uint64_t limit)
{
    void *base = mmap((void *)(uintptr_t)hint, size, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (base == MAP_FAILED)
        return false;
    if ((uintptr_t)base + size > limit) {
        munmap(base, size);
        return false;
    }
    space->begin = (uintptr_t)base;
    space->cursor = (uintptr_t)base;
    space->end = space->begin + size;
    return true;
}

static enum status space_reserve(enum space_kind kind)
{
    struct space *space = &spaces[kind];

    if (kind == SPACE_32_BIT) {
        /* Below ASan's shadow memory, and above the heap of a fixed-address program. */
        for (uint64_t hint = 0x60000000; hint >= 0x10000000; hint -= 0x10000000) {
            if (space_map(space, hint, 0x1f000000, UINT32_MAX))
                return STATUS_OK;
        }
    } else {
        /* Valgrind, and a limit on address space, allow only the smaller sizes. */
        for (uint64_t size = 1ull << 38; size >= 1u << 26; size >>= 4) {
            if (space_map(space, 0, size, UINT64_MAX))
                return STATUS_OK;
        }
    }
    return fail(STATUS_OUT_OF_MEMORY, "no addresses could be reserved for the device: %s",
                strerror(errno));
}

enum status space_claim(enum space_kind kind, uint64_t size, struct extent *extent)
{
    struct space *space = &spaces[kind];

    if (!space->end)
        TRY(space_reserve(kind));
    size = round_up(min_u64(size, UINT64_MAX / 2), GRANULE);

    uint64_t begin = space->cursor + options.seed * (space->cursor / GRANULE % 61) % 16 * GRANULE;
    for (unsigned wraps = 0; wraps < 2;) {
        if (!range_fits(begin, size, space->end)) {
            begin = space->begin;
            wraps++;
            continue;
        }
        const struct extent *taken = space_find(begin, begin + size);
        if (taken) {
            begin = taken->end;
            continue;
        }
        *extent = (struct extent){begin, begin + size};
        TRY(space_insert(extent));
        space->cursor = extent->end;
        return STATUS_OK;
    }
    return fail(STATUS_NO_ADDRESSES, "no run of %" PRIu64 " %sdevice addresses is free", size,
                kind == SPACE_32_BIT ? "32-bit " : "");
}

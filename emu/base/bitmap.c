#include "base/bitmap.h"

/* The bits of word `index` that lie in [start, end). */
static uint64_t word_mask(size_t index, size_t start, size_t end)
{
    const uint64_t from_start = index == start / 64 ? UINT64_MAX << start % 64 : UINT64_MAX;

    return index == end / 64 ? from_start & ~(UINT64_MAX << end % 64) : from_start;
}

void bitmap_mark(uint64_t *words, size_t start, size_t length)
{
    for (size_t index = start / 64; index * 64 < start + length; index++) {
        const uint64_t mask = word_mask(index, start, start + length);

        if (mask == UINT64_MAX)
            __atomic_store_n(&words[index], mask, __ATOMIC_RELAXED);
        else
            __atomic_fetch_or(&words[index], mask, __ATOMIC_RELAXED);
    }
}

size_t bitmap_first_clear(const uint64_t *words, size_t start, size_t length)
{
    for (size_t index = start / 64; index * 64 < start + length; index++) {
        const uint64_t clear = word_mask(index, start, start + length) &
                               ~__atomic_load_n(&words[index], __ATOMIC_RELAXED);

        if (clear)
            return index * 64 + (size_t)__builtin_ctzll(clear);
    }
    return start + length;
}

size_t bitmap_first_common(const uint64_t *a, const uint64_t *b, size_t start, size_t end)
{
    for (size_t index = start / 64; start < end && index * 64 < end; index++) {
        const uint64_t common = word_mask(index, start, end) & a[index] & b[index];

        if (common)
            return index * 64 + (size_t)__builtin_ctzll(common);
    }
    return end;
}

#include "ptx/run/buffer.h"

#include "ptx/code/kernel.h"
#include <stdlib.h>

bool memory_reserve(uint8_t **bytes, size_t *capacity, size_t size)
{
    if (size <= *capacity)
        return true;

    const size_t larger = round_up(max_u64(size, *capacity * 2), ROW_BYTES);
    uint8_t *moved = aligned_alloc(ROW_BYTES, larger);

    if (!moved)
        return false;
    if (*bytes)
        memcpy(moved, *bytes, *capacity);
    memset(moved + *capacity, 0, larger - *capacity);
    free(*bytes);
    *bytes = moved;
    *capacity = larger;
    return true;
}

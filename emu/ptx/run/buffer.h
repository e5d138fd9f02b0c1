/* Aligned memory that only grows. */
#pragma once

#include "base/util.h"

struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
};

/* Makes room for `size` bytes, keeping the old ones. New bytes are zero. */
bool memory_reserve(uint8_t **bytes, size_t *capacity, size_t size);

#include "common/array.h"

#include "format/arena.h"

#include <stdlib.h>
#include <string.h>

void *array_reach(void *items, size_t *capacity, size_t index, size_t size)
{
    const size_t old = *capacity;

    if (index < old)
        return items;
    *capacity = 2 * index + 4;
    items = trace_needed(reallocarray(items, *capacity, size));
    memset((char *)items + old * size, 0, (*capacity - old) * size);
    return items;
}

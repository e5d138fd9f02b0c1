/* Arrays that grow. Running out of memory ends the command with a message. */
#pragma once

#include "base/util.h"

/* Makes `items` long enough to have one at `index`. New ones are zeroed. */
void *array_reach(void *items, size_t *capacity, size_t index, size_t size);
#define ARRAY_REACH(items, capacity, index) \
    ((items) = array_reach(items, &(capacity), index, sizeof *(items)))

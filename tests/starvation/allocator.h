/* Stands between the library and the host's memory, to list its allocations or to fail one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Allocations count from 0 in each call, and calls from 0 in the process. */
struct allocation {
    unsigned call, nth;
};

/* Shared with child processes, which add to it. */
struct survey {
    size_t count;
    struct allocation allocations[1 << 16];
};

struct survey *allocator_start(void);
/* From now on this process lists, in the survey, allocations made in a way not seen before. */
void allocator_survey(bool is_on);
void allocator_doom(struct allocation allocation);

/* Around each call. Beginning gives true if it holds the doomed allocation. */
bool allocator_begin_call(void);
void allocator_end_call(void);
bool allocator_has_failed(void);

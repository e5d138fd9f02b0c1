/* Launching kernels, and C functions that stand in for them. */
#pragma once

#include "gpu/module.h"

struct launch {
    struct function *function;
    uint32_t grid[3], block[3];
    size_t dynamic_shared_bytes;
    uint64_t stream_key;
    /* Either a pointer to each argument, or all of them laid out in one buffer. */
    void *const *arguments;
    const void *buffer;
    size_t buffer_size;
};

enum status launch_issue(const struct launch *launch);

/* Runs `function` in stream order, on a copy of `data`. */
enum status launch_stand_in(void (*function)(void *data), const void *data, size_t size,
                            uint64_t stream_key);
/* Inside such a function: the checked bytes behind a device pointer. */
enum status stand_in_bytes(uint64_t address, size_t size, enum access access, void **bytes);

/* Makes the option fail_launch count from now. */
void launch_restart_count(void);

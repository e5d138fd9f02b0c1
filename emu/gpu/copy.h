/* Every shape of memcpy and memset. */
#pragma once

#include "base/status.h"

/* Addresses are unified, so only SIDE_DEVICE refuses a pointer: one to pageable memory. */
enum copy_side { SIDE_ANY, SIDE_HOST, SIDE_DEVICE, SIDE_ARRAY };

struct copy_end {
    enum copy_side side;
    uint64_t address;             /* or the array's handle */
    size_t x, y, z;               /* x is in bytes */
    size_t pitch, rows_per_slice; /* of linear memory; 0 is as little as will do */
};

struct copy {
    struct copy_end to, from;
    size_t width, height, depth; /* the width is in bytes; any 0 copies nothing */
};

enum status copy_issue(const struct copy *copy, uint64_t stream_key, bool is_async);
/* Copies `width` bytes that wrap from row to row of an array, as cudaMemcpyToArray does. */
enum status copy_issue_wrapping(const struct copy *copy, uint64_t stream_key, bool is_async);

struct fill {
    struct copy_end to;
    size_t width, height, depth; /* the width is in bytes */
    uint32_t value;
    unsigned element_size; /* 1, 2 or 4 */
};

enum status fill_issue(const struct fill *fill, uint64_t stream_key, bool is_async);

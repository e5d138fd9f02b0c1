/* Issuing copies and fills, for both APIs. */
#pragma once

#include "gpu/copy.h"

#include <cuda.h>

/* A call that takes no stream is its Async twin, given this one. No program can have it. */
extern char blocking_stream;
#define BLOCKING_STREAM ((CUstream)(void *)&blocking_stream)

enum status copy_send(const struct copy *copy, CUstream stream);
enum status copy_send_wrapping(const struct copy *copy, CUstream stream);
/* The width of `fill` counts elements here. */
enum status fill_send(struct fill fill, CUstream stream);

static inline struct copy_end end_at(enum copy_side side, uint64_t address)
{
    return (struct copy_end){.side = side, .address = address};
}

/* Initialisers for what the 2D and 3D descriptions share, in either width. */
#define SAME_SIDE_MEMBERS(copy, side)                                           \
    .side##XInBytes = copy->side##XInBytes, .side##Y = copy->side##Y,           \
    .side##MemoryType = copy->side##MemoryType, .side##Host = copy->side##Host, \
    .side##Device = copy->side##Device, .side##Array = copy->side##Array,       \
    .side##Pitch = copy->side##Pitch
#define SAME_2D_MEMBERS(copy)                                   \
    SAME_SIDE_MEMBERS(copy, src), SAME_SIDE_MEMBERS(copy, dst), \
        .WidthInBytes = copy->WidthInBytes, .Height = copy->Height

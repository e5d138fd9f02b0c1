/* The books of malloc and free, kept on the host, out of a stray store's reach. Any worker may call
 * these. */
#pragma once

#include "ptx/code/kernel.h"

/* A NULL heap spans nothing and has no room. */
bool heap_spans(const struct ptx_heap *heap, u64 address);
/* Gives 0 when there is no room. */
u64 heap_take(struct ptx_heap *heap, u64 size);
/* False unless a block starts there. */
bool heap_give_back(struct ptx_heap *heap, u64 address);
/* For an address that the heap spans: the block that it is in or just past, or else all zero. */
struct ptx_extent heap_block_near(const struct ptx_heap *heap, u64 address);

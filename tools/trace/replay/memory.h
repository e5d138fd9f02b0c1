/* The host memory that a trace makes, and whether an address is in it. */
#pragma once

#include "replay/state.h"

/* Host memory that the trace has made. */
struct block {
    uint8_t *bytes;
    size_t size, width, rows;
    bool is_paged, is_kept;
    struct block *next; /* among the temporary or the kept ones */
};

/* Counts bytes towards the limit on what a trace holds at one time. False after a refusal. */
bool budget_take(uint64_t size);
void budget_give_back(uint64_t size);

/* Takes over `bytes` from malloc, or makes zeroed ones if that is NULL. NULL after a refusal. */
struct block *block_create(uint8_t *bytes, size_t size);
void block_free(struct block *block);
/* Zeroed memory until the end of the call. NULL after a refusal. */
void *scratch_allocate(uint64_t count, size_t size);
/* The same for bytes that will all be written, and so count towards the limit. */
void *scratch_allocate_bytes(size_t size);
/* Lets the back end at these bytes until the end of the call. */
void scratch_lend(const void *bytes, size_t size);
void scratch_release(void);
/* How many bytes the rows span; UINT64_MAX if that overflows. */
uint64_t rows_span(size_t pitch, size_t width, size_t rows);
/* Frees the blocks that a back end was allowed to keep. */
void kept_blocks_free(void);

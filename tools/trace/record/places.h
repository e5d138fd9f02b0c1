/* Rows of host memory, with the expressions that find them in a replay. */
#pragma once

#include "record/state.h"

enum { LARGEST_PIECE = 1 << 28 };

struct place {
    struct trace_value *pointer, *pitch, *slice; /* a NULL pitch or slice is as in `rows` */
    struct host_rows rows;
};

struct place place_from_bytes(struct trace_value *pointer, const void *bytes, size_t size);
void place_write(const struct place *place);
/* One hash for all of its slices. */
uint64_t place_hash(const struct place *place);
/* Writes the hash of each slice, and returns what place_hash would. */
uint64_t place_check(const struct place *place);

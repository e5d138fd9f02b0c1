/* Runs of bits in an array of words. Threads may mark and search one bitmap at the same time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void bitmap_mark(uint64_t *words, size_t start, size_t length);
/* The first clear bit of the run, or its end. */
size_t bitmap_first_clear(const uint64_t *words, size_t start, size_t length);
/* The first bit in [start, end) that is set in both, or `end`. */
size_t bitmap_first_common(const uint64_t *a, const uint64_t *b, size_t start, size_t end);

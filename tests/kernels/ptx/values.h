/* The operand types of instruction forms, and the values that each is tried with. */
#pragma once

#include "harness/harness.h"

enum { GRID_EDGES = 32 };

struct type {
    const char *name;
    unsigned bits; /* 1 for a predicate */
    enum number number;
    const uint64_t *edges; /* the first GRID_EDGES are tried in every pairing */
    size_t edge_count;
    bool is_pair; /* two 16-bit numbers */
};

const struct type *type_from_name(const char *name);
uint64_t type_edge(const struct type *type, size_t index);
uint64_t type_random(const struct type *type, uint64_t seed);

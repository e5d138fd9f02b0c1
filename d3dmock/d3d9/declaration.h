/* Vertex declarations, including those that stand for an FVF code. */
#pragma once

#include "base/hash.h"
#include "d3d9/caps.h"

/* The bytes of each vertex that a stream supplies. Both are 0 for a stream that is not used. */
struct span9 {
    UINT begin, end;
};

struct declaration9 {
    struct com_object object;
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH + 1];
    UINT count; /* without the end marker */
    struct span9 spans[STREAM_COUNT];
    DWORD fvf;
    UT_hash_handle hh; /* in the device's table, if SetFVF made it */
};

void declarations9_drop(struct declaration9 *first);

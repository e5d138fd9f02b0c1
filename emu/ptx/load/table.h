/* uthash, allocating from the variable `arena` of the function that adds to a table. */
#pragma once

#include "ptx/load/arena.h"

#define uthash_malloc(size) arena_take(arena, size, 1)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

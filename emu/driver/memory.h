/* Allocation, for the calls whose pointers have 32 bits as well as 64. */
#pragma once

#include "gpu/memory.h"

enum status driver_allocate(enum space_kind space, size_t size, uint64_t *address);
enum status driver_allocate_pitched(enum space_kind space, size_t width, size_t height,
                                    unsigned element_size, uint64_t *address, uint64_t *pitch);

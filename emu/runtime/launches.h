/* The launches that this thread has configured and not yet made. */
#pragma once

#include "base/status.h"

#include <driver_types.h>
#include <vector_types.h>

struct configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
};

enum status configuration_pop(struct configuration *top);

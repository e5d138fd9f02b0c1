/* What the simulated device says about itself. */
#pragma once

#include "resource/adapter.h"

#include <cuda.h>

enum {
    WARP_SIZE = 32,
    MULTIPROCESSOR_COUNT = 132,
    MULTIPROCESSOR_THREADS = 2048,
    MULTIPROCESSOR_BLOCKS = 32,
    MULTIPROCESSOR_REGISTERS = 65536,
    MULTIPROCESSOR_SHARED_BYTES = 228 << 10,
    RESERVED_SHARED_BYTES = 1024,
    GREATEST_PRIORITY = -5,
};

/* `attribute` is below CU_DEVICE_ATTRIBUTE_MAX. */
int device_attribute(const struct adapter *adapter, CUdevice_attribute attribute);

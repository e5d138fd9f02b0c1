/* Loads generated PTX and runs its kernel, "test(inputs, outputs, extra)". */
#pragma once

#include "harness/harness.h"

#include <cuda.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define CURRENT_HEADER ".version 8.8\n.target sm_90\n.address_size 64\n"
#define KERNEL_HEAD ".entry test(.param .u64 inputs, .param .u64 outputs, .param .u64 extra)\n"

struct text {
    size_t length;
    char characters[16384];
};

__attribute__((format(printf, 2, 3))) void text_add(struct text *text, const char *format, ...);

struct launch {
    unsigned grid[3], block[3];
    const void *inputs;
    void *outputs; /* the kernel finds them zeroed */
    size_t input_size, output_size;
    uint64_t extra;
};

/* Prints the compiler's log on failure. */
CUresult module_load(const struct text *ptx, CUmodule *module);
CUresult module_launch(CUmodule module, const struct launch *launch);
/* Loads, launches and unloads. */
CUresult ptx_launch(const struct text *ptx, const struct launch *launch);

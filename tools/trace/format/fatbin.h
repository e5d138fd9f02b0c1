/* As much of the compilers' container for device code as a trace has to know. */
#pragma once

#include <stdint.h>

#define FATBIN_MAGIC 0xba55ed50u
#define FATBIN_WRAPPER_MAGIC 0x466243b1u

struct fatbin_header {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t entry_bytes; /* in a wrapper, the address of its fatbin */
};

/* What the targets for the interpreter share. They call it directly: a context costs far more. */
#pragma once

#include "ptx/ptx.h"

enum { MEMORY_ADDRESS = 0x10000000, MEMORY_BYTES = 8192, FIRST_HANDLE = 1 };

/* `module` has the memory of the variables. */
typedef void kernel_user(const struct ptx_kernel *kernel, struct ptx_module *module, size_t salt);

/* Aborts if something failed and gave no reason. Returns whether it succeeded. */
bool status_is_good(enum status status);

/* Loads the data as a module, and calls `use` (if any) with each kernel that can be prepared. */
void kernels_visit(const uint8_t *data, size_t size, kernel_user *use);

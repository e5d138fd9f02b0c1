/* What CloseHandle closes. */
#pragma once

#include "base/registry.h"

/* Register it as HANDLE_KERNEL_OBJECT. */
struct kernel_handle {
    struct handle handle;
    void (*close)(struct kernel_handle *closed); /* it has already left the registry */
};

/* NULL unless `handle` is open. */
struct kernel_handle *kernel_handle_find(const void *handle);

/* The memory behind malloc in kernels. A context gets it at the first launch that may need it. */
#pragma once

#include "ptx/ptx.h"

/* The current context's heap, or NULL if it has none and `is_needed` is false. */
enum status heap_find(bool is_needed, struct ptx_heap **found);

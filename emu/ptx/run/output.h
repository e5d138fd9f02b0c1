/* What kernels print. Each worker keeps its text until the launch ends. */
#pragma once

#include "ptx/run/worker.h"

enum { MAX_OUTPUT_BYTES = 64 << 20 };

/* False if the host has no memory for it. */
bool output_keep(struct worker *worker, const struct buffer *text, bool is_error);
/* Passes on what the workers printed, in the order of the items. */
void output_deliver(const struct run *run, struct worker *const *workers);

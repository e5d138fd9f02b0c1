/* What kernels print. Each worker keeps its text until the launch ends. */
#pragma once

#include "ptx/run/worker.h"

/* Whether `length` more bytes can be kept. Once some cannot, nothing printed later is kept. */
bool output_has_room(struct worker *worker, size_t length, bool is_error);
/* False if the host has no memory for it. */
bool output_keep(struct worker *worker, const struct buffer *text, bool is_error);
/* Passes on what the workers printed, in the order of the items. */
void output_deliver(const struct run *run, struct worker *const *workers);

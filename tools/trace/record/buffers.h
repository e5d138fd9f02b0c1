/* The program's own memory, where a call reads or writes it. */
#pragma once

#include "record/state.h"

/* For pageable memory that the call has touched; otherwise NULL. */
struct trace_value *buffer_spell(struct recorded_call *call, const void *pointer);
/* Writes the hashes of what the call has written. */
void buffers_check(struct recorded_call *call);

/* What a call is given, with names in the place of what another run would change. */
#pragma once

#include "record/state.h"

/* A trace_capture's `leaf`. */
struct trace_value *input_capture(struct recorded_call *call, const struct trace_field *field,
                                  const struct trace_type *type, const void *bytes,
                                  const void *all);
/* What a parameter points at. */
struct trace_value *target_input(struct recorded_call *call, const struct trace_field *field,
                                 const uint8_t *bytes, size_t count);

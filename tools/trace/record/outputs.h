/* What a call gives back: a name if it is new, and otherwise a value to check. */
#pragma once

#include "record/state.h"

/* A trace_capture's `leaf`. */
struct trace_value *output_capture(struct recorded_call *call, const struct trace_field *field,
                                   const struct trace_type *type, const uint8_t *bytes);
/* What a parameter points at. */
struct trace_value *target_output(struct recorded_call *call, size_t index);

/* Arguments and outputs, read as their types direct. */
#pragma once

#include "reader/words.h"

struct trace_value *value_parse(struct trace_reader *reader, const struct trace_field *field,
                                const struct trace_type *type, bool is_output);
struct trace_value *binding_create(struct trace_reader *reader, struct word word,
                                   const struct trace_type *type);

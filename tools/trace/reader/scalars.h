/* Numbers, expressions and quoted text. */
#pragma once

#include "reader/state.h"

struct trace_value *value_start(struct trace_reader *reader, enum trace_form form);
void nesting_enter(struct trace_reader *reader);
uint64_t number_parse(struct trace_reader *reader);
/* A number, handle or pointer, as an expression. */
struct trace_value *integer_parse(struct trace_reader *reader, const struct trace_type *type,
                                  bool is_output);
bool real_is_next(struct trace_reader *reader);
struct trace_value *real_parse(struct trace_reader *reader);
/* "text" or x"hex"; NULL if neither comes next. */
struct trace_value *quoted_parse(struct trace_reader *reader);

/* Statements and values as the text of a trace. */
#pragma once

#include "format/statement.h"

void trace_print_value(struct trace_text *text, const struct trace_value *value);
/* A call, with its result and findings, but with no comment and no line end. */
void trace_print_call(struct trace_text *text, const struct trace_statement *statement);
void trace_print_hex(struct trace_text *text, const uint8_t *bytes, size_t size);
void trace_print_number(struct trace_text *text, uint64_t number);

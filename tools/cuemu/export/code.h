/* The text of C. What these give lasts for one statement. */
#pragma once

#include "export/state.h"

const char *code(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
/* A string literal, with no character that could end it or start a trigraph. */
const char *code_from_bytes(const uint8_t *bytes, size_t size);
/* A comment that says what one of the trace's does, and cannot end early. */
const char *code_from_comment(const char *comment);
const char *code_from_value(const struct trace_value *value); /* as the trace spells it */
const char *code_from_type(const struct trace_type *type);
const char *code_declare(const struct trace_type *type, const char *name);
/* Adds an item to a list with commas. code_take gives the text, and frees it. */
void code_list_add(struct trace_text *list, const char *item);
const char *code_take(struct trace_text *text);
/* Writes lines of code, and breaks the long ones after a comma. */
void code_write(FILE *file, unsigned indent, const char *lines);

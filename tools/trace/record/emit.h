/* Small values, and built-in calls. */
#pragma once

#include "record/state.h"

#define VALUE(...) TRACE_VALUE(&recorder.arena, __VA_ARGS__)

struct trace_value *value_of_form(enum trace_form form);
struct trace_value *value_from_number(uint64_t number);
struct trace_value *value_from_name(const struct trace_name *name);
struct trace_value *value_from_text(const char *text);
struct trace_value *binding_from_name(const struct trace_name *name);
/* The cast that lets a name stand for another type. */
struct trace_value *value_as_pointer(struct trace_value *value);
/* `base + count * unit + rest`, without the terms that are zero. `base` may be NULL. */
struct trace_value *value_add(struct trace_value *base, uint64_t count, struct trace_value *unit,
                              int64_t rest);
/* Writes a built-in call. `result` is a binding, an expected value or NULL. */
#define EMIT(result, name, ...) call_emit(result, name, (struct trace_value *[]){__VA_ARGS__})
void call_emit(struct trace_value *result, const char *name, struct trace_value *const *arguments);

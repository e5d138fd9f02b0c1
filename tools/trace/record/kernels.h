/* A kernel's arguments, as each kind of launch gives them. */
#pragma once

#include "record/state.h"

struct trace_value *kernel_arguments_spell(struct recorded_call *call);
/* Where the grid has a thread for each of `call->elements`, it goes on having one. */
void grid_follow_elements(const struct recorded_call *call, struct trace_statement *statement);
/* Bytes that are all or part of a kernel's arguments. */
struct trace_value *parameter_bytes_spell(const uint8_t *bytes, size_t size);
/* The same for one number; NULL if it is just that. */
struct trace_value *parameter_word_spell(const uint8_t *bytes, size_t size);
void kernels_forget(void);

/* What a call reads, as initialisers and compound literals. */
#pragma once

#include "export/state.h"

/*
 * `bytes` is where the replay has put the value, and `all` the struct or the arguments around it.
 * They tell how long the arrays must be.
 */
const char *input_spell(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *type, const void *bytes, const void *all);
/* The initialiser of what a pointer points at, and how many elements that needs. */
const char *target_spell(const struct trace_value *pointer, const struct trace_field *field,
                         const void *bytes, const void *all, uint64_t *count);
bool target_fits_stack(const struct trace_field *field, uint64_t count);
/* Casts the address of a `field`'s target to what the call declares, where C needs that. */
const char *address_convert(const char *address, const struct trace_field *field);

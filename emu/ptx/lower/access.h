/* Builds the loads, stores and atomics of memory, surfaces and frames. */
#pragma once

#include "ptx/lower/body.h"

/* `place` is a load or store with its address filled in. */
struct op access_at(struct body *body, enum space space, value base, s64 offset);
void emit_load(struct body *body, struct op place, u32 element_bytes, u32 count, value *elements);
void emit_store(struct body *body, struct op place, u32 element_bytes, u32 count,
                const value *elements);
value emit_atomic(struct body *body, struct op place, struct type type, value operand,
                  value second);
void take_cache_hints(struct body *body);
void take_combiner(struct body *body, struct type type, uint8_t *combiner, uint8_t *number);

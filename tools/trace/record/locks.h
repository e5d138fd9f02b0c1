/* What a program reads and writes through Direct3D's locks and maps. */
#pragma once

#include "record/state.h"

void lock_note(struct resource *resource, uint32_t index, const struct host_rows *rows,
               enum access access);
void unlock_note(struct resource *resource, uint32_t index);
void trespass_note(uintptr_t address);
/* Names the pointer that the lock gave. */
struct trace_value *lock_bind(struct lock *lock, const struct trace_type *type);
struct layout *lock_layout(struct lock *lock);
void lock_check(struct lock *lock);
void locks_forget(void);

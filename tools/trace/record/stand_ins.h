/* A C function that stands in for a kernel cannot travel, so its accesses do. */
#pragma once

#include "gpu/watch.h"

void stand_in_note_queued(const struct work *work);
void stand_in_note_access(uint64_t address, size_t size, enum access access, const void *bytes);
void stand_in_note_end(const struct work *work);
void stand_ins_forget(void);

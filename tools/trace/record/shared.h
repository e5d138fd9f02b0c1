/*
 * Memory that both the host and the device write: pinned, registered and managed. A copy of what
 * the trace knows to be there tells the host's writes from the device's.
 */
#pragma once

#include "record/names.h"

struct work;

/* Starts to follow what the host writes there, and what the device does. */
void shared_add(struct entry *entry, uint64_t size, bool is_read_by_kernels);
/* Writes what the host has changed in those bytes. */
void shared_update(uint64_t address, uint64_t size);
void shared_update_for_launch(void);
void shared_work_starts(uint64_t address, uint64_t size, bool is_kernel);
void shared_work_ends(const struct work *work, uint64_t address, uint64_t size);
/* Writes the hashes of what the host has now waited for. */
void shared_check(void);
void shared_forget(void);

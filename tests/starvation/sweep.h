/* Runs a job once to list its allocations, and then once for each, in a process of its own. */
#pragma once

#include "allocator.h"

/* Gives false if something went wrong, and says what on stderr. */
typedef bool sweep_job(const char *name);

/* `may_stop` lets the library end the process with a message, where it has no other way to fail. */
void sweep_run(sweep_job *job, const char *name, bool may_stop);
/* Prints the totals. True if nothing went wrong, and at least that many allocations were failed. */
bool sweep_conclude(size_t fewest);

/* For a job: whether the library has said that it ran out of memory where no code could tell. */
bool shortage_was_reported(void);

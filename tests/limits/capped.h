/* Caps on a test's CPU time and memory, which the programs that it starts inherit. */
#pragma once

#include "support/reason.h"

#include <criterion/criterion.h>

/* For Criterion's .init. A test that spins is killed, and one that grows runs out of memory. */
void cap_resources(void);
/* The same in an empty directory; pair it with .fini = workspace_leave. */
void cap_resources_in_workspace(void);

/* A broken rule of one of the _s functions. */
#pragma once

#include "win32/call.h"

/* Windows ends the process. Here the call fails with `error`, and the exit status is spoilt. */
errno_t constraint_violate(const char *call, errno_t error);

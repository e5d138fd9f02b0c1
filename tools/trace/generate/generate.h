/* Writes seeded sequences of valid and invalid calls, as traces with no expected results. */
#pragma once

#include "base/util.h"

#include <stdio.h>

enum generate_focus { GENERATE_INTEROP, GENERATE_DIRECT3D };

/* Writes at least that many calls. The same arguments give the same text everywhere. */
void trace_generate(FILE *file, enum generate_focus focus, uint64_t seed, uint64_t calls);

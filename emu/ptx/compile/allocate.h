/* Finds where each register is live, and lets those that never overlap share rows. */
#pragma once

#include "ptx/compile/program.h"

void routine_allocate(struct program *program, struct routine *routine);

/* Removes the copies and unused results that lowering leaves behind. */
#pragma once

#include "ptx/compile/program.h"

void routine_optimize(struct program *program, struct routine *routine);

/* Reads a function's body and turns each instruction into operations as it goes. */
#pragma once

#include "ptx/compile/program.h"

void routine_lower(struct program *program, struct routine *routine);

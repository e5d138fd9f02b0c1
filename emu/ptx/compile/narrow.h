/*
 * Shared and local addresses are 32 bits, but clang works them out in 64. Registers whose upper
 * word nothing needs become narrow, which halves their cost and makes their accesses cheaper.
 */
#pragma once

#include "ptx/compile/program.h"

void routine_narrow(struct program *program, struct routine *routine);

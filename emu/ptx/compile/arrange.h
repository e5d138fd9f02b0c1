/*
 * Splits a function into blocks and orders them. The executor always runs the lanes with the lowest
 * pc, so threads meet again as early as they can if each join follows all that leads to it, each
 * loop is in one piece, and each loop jumps back only from its end.
 */
#pragma once

#include "ptx/compile/program.h"

void routine_arrange(struct program *program, struct routine *routine);

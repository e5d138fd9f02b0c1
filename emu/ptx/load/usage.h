/* A first look at how a kernel uses a parameter, from its text alone. */
#pragma once

#include "ptx/load/module.h"

/* Whether the parameter, or a copy of it, is an operand of a comparison. */
bool parameter_is_compared(const struct function *function, const struct token *name);

/* The entry and exit of a function. */
#pragma once

#include "ptx/lower/body.h"

void function_begin(struct body *body);
void function_end(struct body *body);

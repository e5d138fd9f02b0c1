/* Writes the method tables and the thunks that stand between callers and the mock. */
#pragma once

#include "parse.h"

#include <stdio.h>

struct output {
    FILE *header, *source;
};

void emit_opening(const struct output *output, const char *room);
void emit_interface(const struct output *output, const struct interface *interface);
void emit_function(const struct output *output, const struct signature *function);

/* Runs one of the scenario programs in a workspace. */
#pragma once

#include "support/workspace.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* The shell turns a signal into 128 plus its number. */
static inline int scenario_run(const char *name, const char *options)
{
    setenv("CUEMU_OPTIONS", options, 1);
    return RUN("sh", "-c", "ulimit -c 0; \"$0\" \"$1\"; exit $?", SCENARIO, name);
}

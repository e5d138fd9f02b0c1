/* Runs one of the scenario programs in a workspace. */
#pragma once

#include "support/workspace.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define IN_WORKSPACE .init = workspace_enter, .fini = workspace_leave

/* The shell turns a signal into 128 plus its number. */
static inline int scenario_run(const char *name, const char *options)
{
    setenv("CUEMU_OPTIONS", options, 1);
    return RUN("sh", "-c", "ulimit -c 0; \"$0\" \"$1\"; exit $?", SCENARIO, name);
}

static inline size_t occurrences(const char *path, const char *words)
{
    size_t count = 0;

    for (const char *text = file_read(path); (text = strstr(text, words)); text++)
        count++;
    return count;
}

#define EXPECT_SILENCE() cr_expect_str_empty(file_read("err"), "%s", file_read("err"))

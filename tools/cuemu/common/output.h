/*
 * A file that the user has asked for. It is written as a draft, and takes the place of an old one
 * only when it is whole. Each function prints the cause when it fails.
 */
#pragma once

#include "base/util.h"

struct output {
    const char *path; /* as the user gave it */
    bool may_overwrite;

    const char *draft;  /* ends with .gz if `path` does */
    const char *target; /* `path` with its links followed; NULL for a device or a pipe */
};

/* Refuses an output that could not be written later, and names the draft. */
bool output_begin(struct output *output);
bool output_publish(const struct output *output);
/* For a draft that could not be written, with errno set. Gives an exit status. */
int output_fail(const struct output *output);

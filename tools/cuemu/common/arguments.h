/* A subcommand's options, as getopt_long finds them. Each failure comes with a message. */
#pragma once

#include "base/util.h"

#include <getopt.h>

/* getopt_long, which gives -1 at the end and '?' for a mistake. */
int option_next(int argc, char **argv, const char *letters, const struct option *names);

/* These read the current option's value. */
bool option_number(const char *name, uint64_t least, uint64_t most, uint64_t *number);
bool option_seconds(double *seconds);

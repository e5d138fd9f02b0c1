/* What the subcommands that turn a trace into another file have in common. */
#pragma once

#include "common/arguments.h"
#include "common/output.h"

struct conversion {
    const char *input;
    struct output output;
};

#define CONVERSION_OPTIONS                    \
    {"output", required_argument, NULL, 'o'}, \
    {                                         \
        "force", no_argument, NULL, 'f'       \
    }
#define CONVERSION_HELP                          \
    "  -o, --output FILE    the file to write\n" \
    "  -f, --force          replace it if it exists\n"

/* Takes one of CONVERSION_OPTIONS. False for any other letter. */
bool conversion_take(struct conversion *conversion, int letter);
/* Takes the input's name, and begins the output. Prints the cause when it fails. */
bool conversion_begin(struct conversion *conversion, int argc, char **argv);

/* All of a subcommand with no other options. `write` makes the draft, in a process of its own. */
int conversion_run(int argc, char **argv, int (*write)(const struct conversion *conversion));

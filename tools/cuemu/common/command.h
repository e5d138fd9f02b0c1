/* A subcommand defines a struct command, and has a row in commands.def. */
#pragma once

#include "base/util.h"

enum exit_status {
    EXIT_FINE = 0,
    EXIT_MISMATCH = 1, /* also a source file that does not compile */
    EXIT_BAD_INPUT = 2,
    EXIT_FINDING = 66,
};

struct command {
    const char *name;
    const char *summary; /* one line for `cuemu --help` */
    const char *help;    /* all of `cuemu NAME --help` */
    /* argv[0] is the command's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
};

#define COMMAND(name) extern const struct command name##_command;
#include "commands.def"
#undef COMMAND

extern const struct command *current_command; /* NULL until one is chosen */

/* Prints "cuemu NAME: message" and returns EXIT_BAD_INPUT. */
int command_fail(const char *format, ...) PRINTF_LIKE(1);
/* The same, with "cannot ACTION PATH" and errno's cause. */
int command_fail_file(const char *action, const char *path);

/* The cuemu command: finds the subcommand and answers --help and --version. */
#include "command.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
#undef COMMAND
};

static const struct command *current;

int command_fail(const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "cuemu%s%s: ", current ? " " : "", current ? current->name : "");
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return EXIT_BAD_INPUT;
}

int command_fail_option(char **argv)
{
    return command_fail("'%s' is unknown or lacks its value; see --help", argv[optind - 1]);
}

bool option_number(const char *name, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end;

    *number = strtoull(optarg, &end, 10);
    if (*optarg >= '0' && *optarg <= '9' && !*end && *number >= least && *number <= most)
        return true;
    return !command_fail("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                         least, most, optarg);
}

static void usage_print(FILE *stream)
{
    fputs("usage: cuemu COMMAND [ARGUMENT...]\n"
          "       cuemu COMMAND --help\n"
          "       cuemu --version\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
        fprintf(stream, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* What follows "--" belongs to the user's program. */
static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (is_help(argv[i]))
            return true;
    return false;
}

static int dispatch(int argc, char **argv)
{
    if (is_help(argv[0])) {
        usage_print(stdout);
        return EXIT_FINE;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("cuemu " CUEMU_VERSION);
        return EXIT_FINE;
    }
    for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
        if (strcmp(argv[0], commands[i]->name) == 0)
            current = commands[i];
    if (!current)
        return command_fail("unknown command '%s'; `cuemu --help` lists the commands", argv[0]);
    if (asks_for_help(argc, argv)) {
        fputs(current->help, stdout);
        return EXIT_FINE;
    }
    return current->run(argc, argv);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        usage_print(stderr);
        return EXIT_BAD_INPUT;
    }
    const int status = dispatch(argc - 1, argv + 1);

    if (fflush(stdout) != 0)
        return command_fail("cannot write to standard output: %s", strerror(errno));
    return status;
}

/* The cuemu command: finds the subcommand and answers --help and --version. */
#include "common/command.h"
#include "common/json.h"
#include "common/text.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
#undef COMMAND
};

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

/* What follows "--" belongs to the user's program, and the word after -Xlinker to the linker. */
static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (is_help(argv[i]) && !text_starts_with(argv[i - 1], "-X"))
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
            current_command = commands[i];
    if (!current_command)
        return command_fail("unknown command '%s'; `cuemu --help` lists the commands", argv[0]);
    if (asks_for_help(argc, argv)) {
        fputs(current_command->help, stdout);
        return EXIT_FINE;
    }
    return current_command->run(argc, argv);
}

/* Unlike SIG_IGN, this does not pass to the programs that the command runs. */
static void signal_pass_over(int number UNUSED)
{
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        usage_print(stderr);
        return EXIT_BAD_INPUT;
    }
    /* A file that passes `ulimit -f` is then reported as a full disk is. */
    if (signal(SIGXFSZ, signal_pass_over) == SIG_IGN)
        signal(SIGXFSZ, SIG_IGN);
    json_check_allocations();

    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0)
        return command_fail_file("write to", "standard output");
    return ferror(stdout) ? command_fail("cannot write to standard output") : status;
}

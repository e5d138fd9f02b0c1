/* cuemu record: runs a program with the option that writes its trace. */
#include "command.h"
#include "jobs.h"
#include "process.h"
#include "text.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The program may change its directory before its first call. */
static const char *path_make_absolute(const char *path)
{
    char *directory = path[0] == '/' ? NULL : getcwd(NULL, 0);

    path = directory ? text_format("%s/%s", directory, path) : path;
    free(directory);
    return path;
}

static int program_record(const char *path, bool may_overwrite, const char *const *argv)
{
    const char *absolute = path_make_absolute(path);
    const char quote = strchr(absolute, '"') ? '\'' : '"';
    const bool is_pattern = strstr(path, "%p");
    struct stat facts;
    const bool exists = !is_pattern && lstat(path, &facts) == 0;

    if (strchr(absolute, quote))
        return command_fail("the name of a trace cannot hold both kinds of quote");
    if (exists && !may_overwrite)
        return command_fail("%s exists; add --force to replace it", path);
    /* With the old file gone, a second process of the program cannot replace the first's trace. */
    if (exists && S_ISREG(facts.st_mode) && unlink(path) != 0)
        return command_fail("cannot replace %s: %s", path, strerror(errno));
    setenv("CUEMU_OPTIONS",
           job_options(text_format("record=%c%s%c:record_overwrite=%d", quote, absolute, quote,
                                   is_pattern ? may_overwrite : exists && !S_ISREG(facts.st_mode))),
           1);

    const int status = process_run(argv);
    if (status < 0)
        return command_fail("cannot run '%s': %s", argv[0], strerror(errno));
    if (status != EXIT_BAD_INPUT && !is_pattern && access(path, F_OK) != 0)
        return command_fail("'%s' made no call through cuemu, so there is no trace", argv[0]);
    return status;
}

static int record_run(int argc, char **argv)
{
    static const struct option names[] = {
        {"output", required_argument, NULL, 'o'}, {"force", no_argument, NULL, 'f'}, {0}};
    const char *path = NULL;
    bool may_overwrite = false;

    opterr = 0;
    for (int letter; (letter = getopt_long(argc, argv, "+o:f", names, NULL)) != -1;) {
        if (letter == '?')
            return command_fail_option(argv);
        path = letter == 'o' ? optarg : path;
        may_overwrite |= letter == 'f';
    }
    if (!path || !*path)
        return command_fail("name the trace with -o FILE");
    if (optind == argc)
        return command_fail("name the program to run, after --");
    return program_record(path, may_overwrite, (const char *const *)argv + optind);
}

const struct command record_command = {
    .name = "record",
    .summary = "run a program and write its CUDA and Direct3D calls to a trace",
    .help =
        "usage: cuemu record [--force] -o FILE -- PROGRAM [ARGUMENT...]\n\n"
        "Runs PROGRAM, which is linked with cuemu, and writes its calls, data and PTX to FILE.\n"
        "A name that ends in .gz is compressed. %p in the name stands for the process id, for\n"
        "a program that starts others. The exit status is the program's.\n\n"
        "  -o, --output FILE   the trace to write\n"
        "  -f, --force         replace FILE if it exists\n",
    .run = record_run,
};

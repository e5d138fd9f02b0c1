/* cuemu record: runs a program with the option that writes its trace. */
#include "common/arguments.h"
#include "common/command.h"
#include "common/environment.h"
#include "common/output.h"
#include "common/process.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int program_record(const char *path, bool may_overwrite, const char *const *argv)
{
    const char *option = option_from_path("record", path);

    if (!option)
        return EXIT_BAD_INPUT;
    if (setenv("CUEMU_OPTIONS",
               options_with(text_format("%s:record_overwrite=%d", option, may_overwrite)), 1) != 0)
        return command_fail("out of memory");

    const int status = process_run(argv);
    return status < 0 ? command_fail("cannot run '%s': %s", argv[0], strerror(errno)) : status;
}

/* A program's own failure hides a full disk from its exit status, so the file is asked. */
static bool file_can_grow(const char *path)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    const off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    const bool has_grown = size >= 0 && write(file, "\n", 1) == 1 && ftruncate(file, size) == 0;

    if (file >= 0)
        close(file);
    return has_grown;
}

/*
 * The trace grows under its own name, so that it is there whatever ends the run. It is an old one
 * that waits in the draft's place, to come back if the recording fails.
 */
static int file_record(const struct output *output, const char *const *argv)
{
    const bool has_old = rename(output->target, output->draft) == 0;

    if (!has_old && errno != ENOENT)
        return output_fail(output);

    /* With no leave to overwrite, a second process cannot replace the first's trace. */
    const int status = program_record(output->target, false, argv);
    const bool exists = access(output->target, F_OK) == 0;
    if (exists && (status == EXIT_FINE || file_can_grow(output->target)))
        return status;
    if (status != EXIT_BAD_INPUT && exists)
        output_fail(output);
    else if (status != EXIT_BAD_INPUT)
        command_fail("'%s' made no call through cuemu, so there is no trace", argv[0]);
    if (has_old && rename(output->draft, output->target) == 0)
        command_fail("%s is left as it was", output->path);
    return EXIT_BAD_INPUT;
}

static int record_run(int argc, char **argv)
{
    static const struct option names[] = {
        {"output", required_argument, NULL, 'o'}, {"force", no_argument, NULL, 'f'}, {0}};
    struct output output = {0};

    for (int letter; (letter = option_next(argc, argv, "+o:f", names)) != -1;) {
        if (letter == '?')
            return EXIT_BAD_INPUT;
        output.path = letter == 'o' ? optarg : output.path;
        output.may_overwrite |= letter == 'f';
    }
    if (!output.path || !*output.path)
        return command_fail("name the trace with -o FILE");
    if (optind == argc)
        return command_fail("name the program to run, after --");

    const char *const *program = (const char *const *)argv + optind;
    if (strstr(output.path, "%p"))
        return program_record(output.path, output.may_overwrite, program);
    if (!output_begin(&output))
        return EXIT_BAD_INPUT;
    return output.target ? file_record(&output, program)
                         : program_record(output.path, true, program);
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
        "  -f, --force         replace FILE if it exists, unless the recording fails\n",
    .run = record_run,
};

/* Records a program and every process that it starts, and replays each trace under two seeds. */
#include "emulator/emulator.h"

#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool child_succeeds(pid_t child)
{
    int status;

    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool program_record(char **argv, const char *directory)
{
    char options[PATH_MAX + 32];
    pid_t child = 0;

    snprintf(options, sizeof options, "record='%s/%%p.trace'", directory);
    setenv("CUEMU_OPTIONS", options, 1);
    posix_spawn(&child, argv[0], NULL, NULL, argv, environ);
    unsetenv("CUEMU_OPTIONS");
    return child_succeeds(child);
}

static void difference_print(void *path, const struct replay_difference *difference)
{
    fprintf(stderr, "%s:%" PRIu64 ": %s: %s is %s, not %s\n", (const char *)path, difference->line,
            difference->call, difference->subject, difference->actual, difference->expected);
}

/* A child starts with an emulator that has never been called. */
static bool trace_agrees(char *path, const char *options)
{
    const pid_t child = fork();

    if (child != 0)
        return child_succeeds(child);

    const struct replay_settings settings = {trace_reader_open(path),
                                             .difference = difference_print, .context = path};
    struct replay_totals totals = {0};
    if (settings.reader && !emulator_replay(settings, options, &totals))
        fprintf(stderr, "%s\n", trace_reader_error(settings.reader));
    _exit(!settings.reader || trace_reader_error(settings.reader) || totals.differences > 0 ||
          totals.declined > 0);
}

static void directory_empty(void)
{
    glob_t files;

    if (glob("*", 0, NULL, &files) != 0)
        return;
    for (char **path = files.gl_pathv; *path; path++)
        unlink(*path);
    globfree(&files);
}

int main(int argc, char **argv)
{
    size_t failures = 0;
    glob_t traces;

    if (argc < 3 || chdir(argv[1]) != 0) {
        fputs("usage: round_trip DIRECTORY PROGRAM [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    directory_empty();
    if (!program_record(argv + 2, argv[1]) || glob("*.trace", 0, NULL, &traces) != 0) {
        fputs("the program has failed, or has left no trace\n", stderr);
        return EXIT_FAILURE;
    }
    for (char **path = traces.gl_pathv; *path; path++) {
        if (!trace_agrees(*path, NULL) || !trace_agrees(*path, "seed=12345")) {
            fprintf(stderr, "%s/%s does not replay\n", argv[1], *path);
            failures++;
        }
    }
    printf("%zu of %zu traces replay\n", traces.gl_pathc - failures, traces.gl_pathc);
    globfree(&traces);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* cuemu replay: runs traces on the emulator, and shows where it departs from them. */
#include "command.h"
#include "emulator/emulator.h"
#include "text.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_MOST_SHOWN = 10 };

static const double patience_seconds = 0.5, refresh_seconds = 0.1;

struct session {
    const char *path, *output, *options;
    bool rewrites, may_overwrite, is_quiet, has_error;
    uint64_t most_shown, differences, findings;
    struct trace_reader *reader;
    bool is_on_terminal, shows_progress;
    double next_refresh;
};

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void progress_erase(struct session *session)
{
    if (session->shows_progress)
        fputs("\033[K", stderr);
    session->shows_progress = false;
}

/* The cursor goes back to the start, so that a finding is printed over it. */
static void progress_show(struct session *session, uint64_t line)
{
    const double now = seconds_now();

    if (now < session->next_refresh)
        return;
    fprintf(stderr, "\033[K%3.0f%%, line %" PRIu64 "\r",
            100 * trace_reader_progress(session->reader), line);
    session->next_refresh = now + refresh_seconds;
    session->shows_progress = true;
}

static bool step_note(void *context, const struct replay_step *step)
{
    struct session *session = context;

    for (const struct replay_finding *each = step->findings; each; each = each->next) {
        session->findings += !each->is_expected;
        session->has_error |= each->is_error && !each->is_expected;
    }
    if (session->is_on_terminal)
        progress_show(session, step->statement->line);
    return true;
}

static void difference_show(void *context, const struct replay_difference *difference)
{
    struct session *session = context;
    const char *reason = cuemu_last_reason();
    const char *failure = strstr(reason, " failed with ");

    if (session->differences++ >= session->most_shown)
        return;
    progress_erase(session);
    printf("%s:%" PRIu64 ": %s: %s differs\n    expected: %s\n    actual:   %s\n", session->path,
           difference->line, difference->call, difference->subject, difference->expected,
           difference->actual);
    if (failure &&
        text_starts_with(strchr(failure, 'h') + 2, text_format("%s: ", difference->actual)))
        printf("    reason:   %s\n", strstr(failure, ": ") + 2);
    fflush(stdout);
}

static void count_print(const char *before, uint64_t count, const char *noun)
{
    printf("%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void totals_print(const struct session *session, const struct replay_totals *totals)
{
    count_print(text_format("%s: ", session->path), totals->calls, "call");
    count_print(", ", totals->differences, "difference");
    if (totals->differences > session->most_shown)
        printf(" (the first %" PRIu64 " shown)", session->most_shown);
    count_print(", ", session->findings, "finding");
    putchar('\n');
}

/* The new trace takes its place only when it is whole. */
static int output_finish(const struct session *session, struct trace_writer *writer,
                         const char *draft, bool is_sound)
{
    struct stat old;

    if (trace_writer_close(writer) && is_sound) {
        if (stat(session->output, &old) == 0)
            chmod(draft, old.st_mode);
        if (rename(draft, session->output) == 0)
            return EXIT_FINE;
    }

    const int status = is_sound
                           ? command_fail("cannot write %s: %s", session->output, strerror(errno))
                           : EXIT_BAD_INPUT;
    unlink(draft);
    return status;
}

static int trace_replay(struct session *session)
{
    struct replay_settings settings = {session->reader, .difference = difference_show,
                                       .step = step_note, .context = session};
    const char *output = session->output, *extension = output ? strrchr(output, '.') : NULL;
    const char *draft = output
                            ? text_format("%s.%ld%s", output, (long)getpid(),
                                          extension && strcmp(extension, ".gz") == 0 ? ".gz" : "")
                            : NULL;
    struct replay_totals totals;

    if (output && !session->may_overwrite && access(output, F_OK) == 0)
        return command_fail("%s exists; add --force to replace it", output);
    if (output && !(settings.writer = trace_writer_open(draft, false)))
        return command_fail("cannot write %s: %s", output, strerror(errno));
    session->is_on_terminal = !session->is_quiet && isatty(STDERR_FILENO);
    session->next_refresh = seconds_now() + patience_seconds;

    const bool is_sound = emulator_replay(settings, session->options, &totals);
    progress_erase(session);
    if (!is_sound)
        fprintf(stderr, "%s\n", trace_reader_error(session->reader));
    else if (!session->is_quiet)
        totals_print(session, &totals);
    if ((output && output_finish(session, settings.writer, draft, is_sound) != EXIT_FINE) ||
        !is_sound)
        return EXIT_BAD_INPUT;
    if (totals.differences > 0 && !session->rewrites)
        return EXIT_MISMATCH;
    return session->has_error ? EXIT_FINDING : EXIT_FINE;
}

static int option_take(struct session *session, int letter, char **argv)
{
    char *end;

    switch (letter) {
    case 'o':
        session->output = optarg;
        break;
    case 's':
    case 'O':
        session->options =
            text_format("%s:%s%s", session->options, letter == 's' ? "seed=" : "", optarg);
        break;
    case 'm':
        session->most_shown = strtoull(optarg, &end, 10);
        if (*end || !(*optarg >= '0' && *optarg <= '9'))
            return command_fail("'%s' is not a number", optarg);
        break;
    case '?':
        return command_fail_option(argv);
    default:
        session->rewrites |= letter == 'r';
        session->may_overwrite |= letter == 'f' || letter == 'r';
        session->is_quiet |= letter == 'q';
    }
    return EXIT_FINE;
}

static int replay_command_run(int argc, char **argv)
{
    static const struct option names[] = {
        {"output", required_argument, NULL, 'o'},  {"force", no_argument, NULL, 'f'},
        {"rewrite", no_argument, NULL, 'r'},       {"seed", required_argument, NULL, 's'},
        {"options", required_argument, NULL, 'O'}, {"show", required_argument, NULL, 'm'},
        {"quiet", no_argument, NULL, 'q'},         {0}};
    const char *inherited = getenv("CUEMU_OPTIONS");
    struct session session = {.options = inherited ? inherited : "",
                              .most_shown = USUAL_MOST_SHOWN};

    opterr = 0;
    for (int letter; (letter = getopt_long(argc, argv, "o:fq", names, NULL)) != -1;) {
        if (option_take(&session, letter, argv) != EXIT_FINE)
            return EXIT_BAD_INPUT;
    }
    if (optind != argc - 1)
        return command_fail("name one trace to replay");
    if (session.rewrites && session.output)
        return command_fail("--rewrite writes over the trace, so it takes no --output");
    if (!cuemu_set_options(session.options))
        return command_fail("%s", strchr(cuemu_last_reason(), ' ') + 1);
    session.path = argv[optind];
    session.output = session.rewrites ? session.path : session.output;
    if (!(session.reader = trace_reader_open(session.path)))
        return command_fail("cannot read %s: %s", session.path, strerror(errno));

    const int status = trace_replay(&session);
    trace_reader_close(session.reader);
    return status;
}

const struct command replay_command = {
    .name = "replay",
    .summary = "run a trace, and compare what happens with what it expects",
    .help = "usage: cuemu replay [OPTION...] FILE\n\n"
            "Runs the trace's calls, and compares their results, outputs and data with the trace.\n"
            "Findings are reported at the trace's lines.\n\n"
            "      --seed N         use other pitches and addresses than the trace's\n"
            "      --options TEXT   set these, as in CUEMU_OPTIONS, over the trace's own\n"
            "      --show N         show the first N differences (default 10)\n"
            "  -o, --output FILE    write the trace again, with the results that were seen\n"
            "  -f, --force          replace that file if it exists\n"
            "      --rewrite        write it over the trace itself; differences then do not fail\n"
            "  -q, --quiet          show no progress and no totals\n\n"
            "Exit status: 0 no difference, 1 a difference, 2 bad input, 66 an error finding.\n",
    .run = replay_command_run,
};

/* cuemu replay: runs traces on the emulator, and shows where it departs from them. */
#include "common/command.h"
#include "common/conversion.h"
#include "common/progress.h"
#include "common/text.h"
#include "common/trace_file.h"
#include "emulator/emulator.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_MOST_SHOWN = 10 };

struct session {
    struct conversion files; /* the output has no path unless it is asked for */
    const char *options;
    bool rewrites, is_quiet, has_error;
    uint64_t most_shown, differences, findings;
    struct trace_reader *reader;
};

static bool step_note(void *context, const struct replay_step *step)
{
    struct session *session = context;

    for (const struct replay_finding *each = step->findings; each; each = each->next) {
        session->findings += !each->is_expected;
        session->has_error |= each->is_error && !each->is_expected;
    }
    if (!session->is_quiet && progress_is_due())
        progress_show("%3.0f%%, line %" PRIu64, 100 * trace_reader_progress(session->reader),
                      step->statement->line);
    return true;
}

static void difference_show(void *context, const struct replay_difference *difference)
{
    struct session *session = context;
    const char *reason = cuemu_last_reason();
    const char *failure = strstr(reason, " failed with ");

    if (session->differences++ >= session->most_shown)
        return;
    progress_erase();
    printf("%s:%" PRIu64 ": %s: %s differs\n    expected: %s\n    actual:   %s\n",
           session->files.input, difference->line, difference->call, difference->subject,
           difference->expected, difference->actual);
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
    count_print(text_format("%s: ", session->files.input), totals->calls, "call");
    if (totals->left_out > 0)
        printf(" (and %" PRIu64 " that could not be recorded)", totals->left_out);
    count_print(", ", totals->differences, "difference");
    if (totals->differences > session->most_shown)
        printf(" (the first %" PRIu64 " shown)", session->most_shown);
    count_print(", ", session->findings, "finding");
    putchar('\n');
}

static int trace_replay(struct session *session)
{
    struct replay_settings settings = {session->reader, .difference = difference_show,
                                       .step = step_note, .context = session};
    struct output *output = &session->files.output;
    struct replay_totals totals;

    if (output->path && !output_begin(output))
        return EXIT_BAD_INPUT;
    if (output->path && !(settings.writer = trace_writer_open(output->draft, true)))
        return output_fail(output);

    const bool is_sound = emulator_replay(settings, session->options, &totals);
    progress_erase();
    if (is_sound && !session->is_quiet)
        totals_print(session, &totals);
    if (output->path && !trace_writer_close(settings.writer))
        return output_fail(output);
    if (!is_sound || (output->path && !output_publish(output)))
        return EXIT_BAD_INPUT;
    if (totals.differences > 0 && !session->rewrites)
        return EXIT_MISMATCH;
    return session->has_error ? EXIT_FINDING : EXIT_FINE;
}

static bool option_take(struct session *session, int letter)
{
    switch (letter) {
    case 's':
    case 'O':
        session->options =
            text_format("%s:%s%s", session->options, letter == 's' ? "seed=" : "", optarg);
        return true;
    case 'm':
        return option_number("--show", 0, UINT64_MAX, &session->most_shown);
    case 'r':
        session->rewrites = true;
        return true;
    case 'q':
        session->is_quiet = true;
        return true;
    default:
        return conversion_take(&session->files, letter);
    }
}

static int replay_command_run(int argc, char **argv)
{
    static const struct option names[] = {CONVERSION_OPTIONS,
                                          {"rewrite", no_argument, NULL, 'r'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"options", required_argument, NULL, 'O'},
                                          {"show", required_argument, NULL, 'm'},
                                          {"quiet", no_argument, NULL, 'q'},
                                          {0}};
    const char *inherited = getenv("CUEMU_OPTIONS");
    struct session session = {.options = inherited ? inherited : "",
                              .most_shown = USUAL_MOST_SHOWN};

    for (int letter; (letter = option_next(argc, argv, "o:fq", names)) != -1;) {
        if (!option_take(&session, letter))
            return EXIT_BAD_INPUT;
    }
    if (optind != argc - 1)
        return command_fail("name one trace to replay");
    if (session.rewrites && session.files.output.path)
        return command_fail("--rewrite writes over the trace, so it takes no --output");
    if (!cuemu_set_options(session.options))
        return command_fail("%s", strchr(cuemu_last_reason(), ' ') + 1);
    session.files.input = argv[optind];
    if (session.rewrites)
        session.files.output = (struct output){session.files.input, .may_overwrite = true};
    if (!(session.reader = trace_open(session.files.input)))
        return EXIT_BAD_INPUT;

    const int status = trace_replay(&session);
    return trace_close(session.reader) == EXIT_FINE ? status : EXIT_BAD_INPUT;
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

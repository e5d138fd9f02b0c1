/* cuemu crosscheck: compares the emulator with real libraries, a process for each stage. */
#include "common/arguments.h"
#include "common/command.h"
#include "common/files.h"
#include "common/jobs.h"
#include "common/layout.h"
#include "common/scratch.h"
#include "crosscheck/passes.h"
#include "crosscheck/summary.h"
#include "reader/reader.h"
#include "result/mark.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The replayer ends itself at the time limit, so that it can say at which call. */
enum { GRACE_SECONDS = 20, REPLAYER_CRASHED = 3 };

enum stage { STAGE_EXPECT, STAGE_ANSWER, STAGE_COMPARE };

struct item {
    const char *source, *expected, *result, *entry;
    struct output kept; /* with no path unless it is asked for */
    bool is_answered;
};

struct check {
    const char *program; /* this one */
    const char *backend, *replayer, *machine, *keep_directory;
    struct output json; /* with no path unless it is asked for */
    uint64_t seconds, parallel;
    bool may_overwrite, has_failed;
    json_t *known;

    struct item *items, **turn; /* all, and those of this stage */
    size_t count;
    enum stage stage;
};

/* Whether its first mark says whose answers it holds. */
static bool trace_is_result(const char *path)
{
    struct trace_reader *reader = trace_reader_open(path);
    const struct trace_statement *first = reader ? trace_read(reader) : NULL;
    const char *detail;

    while (first && first->kind == TRACE_REMARK && mark_parse(first->comment, &detail) == MARK_NONE)
        first = trace_read(reader);

    const bool is_result = first && mark_parse(first->comment, &detail) == MARK_MACHINE;

    if (reader)
        trace_reader_close(reader);
    return is_result;
}

static struct words replayer_words(const struct check *check)
{
    struct words words = {0};

    if (strcmp(check->backend, "wine") == 0)
        words_add(&words, "wine");
    words_add(&words, check->replayer);
    return words;
}

static int item_expect(void *data)
{
    const struct item *item = data;

    return expectations_write(item->source, item->expected);
}

static int item_compare(void *data)
{
    const struct item *item = data;

    return verdicts_write(item->source, item->result, item->entry,
                          item->kept.path ? &item->kept : NULL);
}

static struct job stage_start(size_t index, void *data)
{
    const struct check *check = data;
    struct item *item = check->turn[index];

    if (check->stage != STAGE_ANSWER)
        return (struct job){.function = check->stage == STAGE_EXPECT ? item_expect : item_compare,
                            .data = item};

    struct words words = replayer_words(check);
    WORDS_ADD(&words, "--force", "--timeout", text_format("%" PRIu64, check->seconds), "--machine",
              check->machine, "-o", item->result, item->expected);
    return (struct job){.argv = words.items};
}

static void stage_finish(size_t index, const struct job_result *result, void *data)
{
    struct check *check = data;
    struct item *item = check->turn[index];
    const bool has_died = result->timed_out || result->signal;

    if (!has_died && (result->status == EXIT_FINE ||
                      (check->stage == STAGE_ANSWER && result->status == REPLAYER_CRASHED)))
        return;
    if (check->stage == STAGE_ANSWER && result->status != EXIT_BAD_INPUT) {
        /* It could not finish its file, so none of it can be trusted. */
        struct words lines = {0};

        fprintf(stderr, "%s: the replayer died\n%s", item->source, result->errors);
        WORDS_ADD(&lines, "cuemu-trace 1", mark_spell(MARK_MACHINE, check->machine));
        check->has_failed |= !lines_write(&lines, item->result, "w");
        return;
    }
    check->has_failed = true;
    fputs(result->errors, stderr);
    if (has_died)
        command_fail("%s: the emulator %s", item->source,
                     result->timed_out ? "passed the time limit" : "crashed");
}

static bool stage_run(struct check *check, enum stage stage)
{
    size_t count = 0;

    for (struct item *item = check->items; item < check->items + check->count; item++) {
        if (stage == STAGE_COMPARE || !item->is_answered)
            check->turn[count++] = item;
    }
    check->stage = stage;
    return jobs_run(&(struct job_plan){count, (unsigned)check->parallel,
                                       (double)check->seconds + GRACE_SECONDS, stage_start,
                                       stage_finish, check}) &&
           !check->has_failed;
}

static struct job probe_start(size_t index UNUSED, void *data)
{
    struct words words = replayer_words(data);

    words_add(&words, "--describe");
    return (struct job){.argv = words.items};
}

static void probe_finish(size_t index UNUSED, const struct job_result *result, void *data)
{
    static const char prefix[] = "cuemu-replay: ";
    struct check *check = data;
    const char *line = strstr(result->errors, prefix);

    if (line && !result->timed_out && !result->signal && result->status == 0)
        check->machine = text_copy(line + strlen(prefix), strcspn(line + strlen(prefix), "\r\n"));
    else
        fputs(result->errors, stderr);
}

static bool backend_probe(struct check *check)
{
    if (!check->backend)
        check->backend = "gpu";
    if (!check->replayer)
        check->replayer = text_format("%s-replay%s", check->program,
                                      strcmp(check->backend, "wine") == 0 ? ".exe" : "");
    if (access(check->replayer, R_OK) != 0)
        command_fail_file("read", check->replayer);
    else
        jobs_run(&(struct job_plan){1, 1, 120, probe_start, probe_finish, check});
    if (!check->machine)
        command_fail("the %s back end cannot be used here, so nothing was compared",
                     check->backend);
    return check->machine;
}

static bool item_prepare(struct check *check, struct item *item, const char *path)
{
    *item =
        (struct item){path, scratch_path(".trace"), scratch_path(".trace"), scratch_path(".json"),
                      .is_answered = !check->backend && trace_is_result(path)};
    if (item->is_answered)
        item->result = path;
    if (access(path, R_OK) != 0)
        return !command_fail_file("read", path);
    if (check->json.path && paths_name_one_file(path, check->json.path))
        return !command_fail("--json would overwrite the trace %s", path);
    if (!check->keep_directory)
        return true;

    item->kept = (struct output){text_format("%s/%s", check->keep_directory, basename(path)),
                                 .may_overwrite = check->may_overwrite};
    for (const struct item *other = check->items; other < item; other++) {
        if (strcmp(basename(other->source), basename(path)) == 0)
            return !command_fail("%s and %s would be kept under one name", other->source, path);
    }
    if (paths_name_one_file(path, item->kept.path))
        return !command_fail("%s cannot be kept over itself", path);
    return output_begin(&item->kept);
}

static bool outputs_publish(const struct check *check, const json_t *report)
{
    if (check->json.path && json_dump_file(report, check->json.draft, JSON_COMPACT) != 0)
        return !output_fail(&check->json);
    for (size_t i = 0; check->keep_directory && i < check->count; i++) {
        if (!output_publish(&check->items[i].kept))
            return false;
    }
    return !check->json.path || output_publish(&check->json);
}

static int report_make(const struct check *check)
{
    json_t *traces = json_array(), *report = json_pack("{s:o}", "traces", traces);

    for (size_t i = 0; i < check->count; i++)
        json_array_append_new(traces, json_load_file(check->items[i].entry, 0, NULL));

    int status = report_conclude(report, check->known) > 0 ? EXIT_MISMATCH : EXIT_FINE;
    if (json_array_size(traces) != check->count)
        status = command_fail("the verdicts of a trace were lost");
    else if (!outputs_publish(check, report))
        status = EXIT_BAD_INPUT;
    json_decref(report);
    return status;
}

static int check_run(struct check *check, char **paths)
{
    bool needs_backend = false;

    if ((check->keep_directory && !directory_make(check->keep_directory)) ||
        (check->json.path && !output_begin(&check->json)))
        return EXIT_BAD_INPUT;
    for (size_t i = 0; i < check->count; i++) {
        if (!item_prepare(check, &check->items[i], paths[i]))
            return EXIT_BAD_INPUT;
        needs_backend |= !check->items[i].is_answered;
    }
    if (!stage_run(check, STAGE_EXPECT) || (needs_backend && !backend_probe(check)) ||
        !stage_run(check, STAGE_ANSWER) || !stage_run(check, STAGE_COMPARE))
        return EXIT_BAD_INPUT;
    return report_make(check);
}

static bool options_parse(struct check *check, int argc, char **argv)
{
    static const struct option options[] = {{"backend", required_argument, NULL, 'b'},
                                            {"replayer", required_argument, NULL, 'r'},
                                            {"json", required_argument, NULL, 'J'},
                                            {"keep", required_argument, NULL, 'k'},
                                            {"known", required_argument, NULL, 'K'},
                                            {"timeout", required_argument, NULL, 't'},
                                            {"jobs", required_argument, NULL, 'j'},
                                            {"force", no_argument, NULL, 'f'},
                                            {0}};

    for (int option; (option = option_next(argc, argv, "fj:", options)) != -1;) {
        const char **text = option == 'b'   ? &check->backend
                            : option == 'r' ? &check->replayer
                            : option == 'J' ? &check->json.path
                            : option == 'k' ? &check->keep_directory
                                            : NULL;

        if (text)
            *text = optarg;
        check->may_overwrite |= option == 'f';
        if (option == '?' || (option == 'K' && !known_read(optarg, check->known)) ||
            (option == 't' && !option_number("--timeout", 1, 1000000, &check->seconds)) ||
            (option == 'j' && !option_number("--jobs", 1, MOST_PARALLEL, &check->parallel)))
            return false;
    }
    if (check->backend && strcmp(check->backend, "gpu") != 0 && strcmp(check->backend, "wine") != 0)
        return !command_fail("there is no back end '%s'; there are gpu and wine", check->backend);
    return optind < argc || !command_fail("give the traces to compare");
}

static int crosscheck_run(int argc, char **argv)
{
    struct check check = {layout_program(), .json.may_overwrite = true, .seconds = 60,
                          .known = json_object()};
    int status = EXIT_BAD_INPUT;

    if (check.program && options_parse(&check, argc, argv)) {
        check.count = (size_t)(argc - optind);
        check.items = trace_needed(calloc(check.count, sizeof *check.items));
        check.turn = trace_needed(calloc(check.count, sizeof *check.turn));
        status = check_run(&check, argv + optind);
    }
    free(check.items);
    free(check.turn);
    json_decref(check.known);
    return status;
}

const struct command crosscheck_command = {
    "crosscheck",
    "compare the emulator with a real driver on the same traces",
    "usage: cuemu crosscheck [OPTION...] FILE...\n\n"
    "Replays each trace on the emulator and on a back end, and shows where they differ. A result\n"
    "trace, from cuemu-replay or --keep, already holds a back end's answers and needs none.\n\n"
    "  --backend NAME     gpu: NVIDIA's libraries on this machine, the default\n"
    "                     wine: Direct3D under Wine; either one also asks result traces afresh\n"
    "  --replayer PATH    cuemu-replay or cuemu-replay.exe, if it is not beside this program\n"
    "  --json FILE        write every call's verdict\n"
    "  --keep DIRECTORY   store the result traces, in a form that `cuemu replay` checks\n"
    "  -f, --force        overwrite stored traces\n"
    "  --known FILE       differences that are listed there do not change the exit status\n"
    "  --timeout SECONDS  for each trace; 60 by default\n"
    "  -j, --jobs N       traces at a time; one for each CPU by default\n\n"
    "Exit status: 0 no call differs; 1 some do; 2 bad input or no usable back end.\n",
    crosscheck_run,
};

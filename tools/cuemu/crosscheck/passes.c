#include "crosscheck/passes.h"

#include "common/command.h"
#include "common/json.h"
#include "common/text.h"
#include "common/trace_file.h"
#include "crosscheck/leeway.h"
#include "crosscheck/verdict.h"
#include "emulator/emulator.h"
#include "result/mark.h"

#include <string.h>

struct comparison {
    struct trace_reader *source;
    struct trace_writer *kept;
    json_t *entry, *calls;
    uint64_t line; /* in the source */
    bool is_complete, has_approximate_maths, has_differed;
    const char *skipped, *finding; /* why later answers may be others */

    /* Of the current call. */
    json_t *difference; /* the first that is not allowed, or else the first */
    const char *leeway;
};

struct judgement {
    enum verdict verdict;
    const char *reason;
};

static int replay_to_status(const char *path, struct replay_settings settings)
{
    struct replay_totals totals;

    if (!(settings.reader = trace_open(path)))
        return EXIT_BAD_INPUT;
    emulator_replay(settings, NULL, &totals);
    return trace_close(settings.reader);
}

int expectations_write(const char *trace, const char *rewritten)
{
    struct trace_writer *writer = trace_writer_open(rewritten, true);

    if (!writer)
        return command_fail_file("write", rewritten);

    const int status = replay_to_status(trace, (struct replay_settings){.writer = writer});
    return trace_writer_close(writer) ? status : command_fail_file("write", rewritten);
}

/* The result trace holds the back end's answers, so they are what the replay expects. */
static void difference_note(void *context, const struct replay_difference *difference)
{
    struct comparison *comparison = context;
    const char *leeway = output_leeway(difference->call, difference->subject, difference->expected,
                                       difference->actual);

    if (strcmp(difference->subject, "the finding") == 0 ||
        (comparison->difference && (leeway || !comparison->leeway)))
        return;
    json_decref(comparison->difference);
    comparison->difference = json_pack(
        "{s:o, s:o, s:o}", "subject", json_from_string(difference->subject), "emulator",
        json_from_string(difference->actual), "back_end", json_from_string(difference->expected));
    comparison->leeway = leeway;
}

static const char *rows_leeway(const struct replay_step *step)
{
    const uint8_t *actual = *(const uint8_t **)step->arguments[0];
    const struct trace_content *expected = *(const struct trace_content **)step->arguments[2];
    const size_t given = *(size_t *)step->arguments[1], pitch = given ? given : expected->width;
    const char *leeway = "";

    for (size_t y = 0; leeway && y < expected->rows; y++)
        leeway = maths_leeway(expected->bytes + y * expected->pitch, actual + y * pitch,
                              expected->width);
    return leeway;
}

static struct judgement difference_judge(const struct comparison *comparison,
                                         const struct replay_step *step)
{
    const char *leeway = comparison->leeway;

    if (!leeway && comparison->has_approximate_maths && step->outcome == REPLAY_RAN &&
        !comparison->finding && strcmp(step->statement->call->name, "host_expect") == 0)
        leeway = rows_leeway(step);
    if (leeway || comparison->finding)
        return (struct judgement){VERDICT_VARIES, leeway ? leeway : comparison->finding};
    if (comparison->skipped)
        return (struct judgement){VERDICT_NOT_COMPARABLE, comparison->skipped};
    if (step->outcome != REPLAY_RAN && comparison->has_differed)
        return (struct judgement){VERDICT_NOT_COMPARABLE,
                                  "it needs what a call that differed did not give"};
    return (struct judgement){VERDICT_DIFFERS, NULL};
}

static struct judgement call_judge(struct comparison *comparison, const struct replay_step *step,
                                   enum mark mark, const char *detail)
{
    if (mark == MARK_NOT_COMPARABLE || mark == MARK_SKIPPED)
        return (struct judgement){VERDICT_NOT_COMPARABLE, detail};
    if (mark == MARK_VARIES)
        return (struct judgement){VERDICT_VARIES, detail};
    if (comparison->difference)
        return difference_judge(comparison, step);
    return (struct judgement){mark == MARK_TRANSLATED ? VERDICT_TRANSLATED : VERDICT_AGREES, NULL};
}

static void crash_note(struct comparison *comparison, const char *call, const char *cause)
{
    comparison->is_complete = true;
    json_object_set_new(comparison->entry, "crash",
                        json_pack("{s:I, s:s, s:o}", "line", (json_int_t)comparison->line, "call",
                                  call, "cause", json_from_string(cause)));
    json_decref(comparison->difference);
    comparison->difference = json_pack("{s:s, s:s, s:o}", "subject", "the process", "emulator",
                                       "goes on", "back_end", json_from_string(cause));
    comparison->leeway = NULL;
}

static void judgement_add(struct comparison *comparison, const char *call,
                          struct judgement judgement)
{
    comparison->has_differed |= judgement.verdict == VERDICT_DIFFERS;
    json_array_append_new(comparison->calls,
                          json_pack("{s:I, s:s, s:s, s:o*, s:o*}", "line",
                                    (json_int_t)comparison->line, "call", call, "verdict",
                                    verdict_names[judgement.verdict], "reason",
                                    judgement.reason ? json_from_string(judgement.reason) : NULL,
                                    "difference", comparison->difference));
    comparison->difference = NULL;
}

/* Every pass keeps the calls in their order, so the nth is the source's nth. */
static void source_follow(struct comparison *comparison)
{
    const struct trace_statement *statement;

    while ((statement = trace_read(comparison->source)) && statement->kind != TRACE_CALL)
        continue;
    if (statement)
        comparison->line = statement->line;
}

static void error_note(struct comparison *comparison, bool is_error, const char *id)
{
    if (is_error && !comparison->finding)
        comparison->finding = text_format("undefined after the finding %s", id);
}

static void findings_note(struct comparison *comparison, const struct replay_step *step)
{
    for (const struct replay_finding *each = step->findings; each; each = each->next) {
        trace_reports_add(trace_reader_arena(replay_reader()), &step->statement->reports, each->id);
        error_note(comparison, each->is_error, each->id);
    }
    if (!comparison->difference || !call_reads_back(step->statement->call))
        return;

    /* Bytes may have been read in a race with queued work, which only running it brings out. */
    struct cuemu_finding finding;
    for (size_t i = 0; cuemu_get_finding(i, &finding); i++)
        error_note(comparison, finding.is_error, finding.id);
}

/* False if the line is to be left out of a kept trace, as it would check nothing but the emulator.
 */
static bool call_compare(struct comparison *comparison, const struct replay_step *step,
                         enum mark mark, const char *detail)
{
    struct trace_statement *statement = step->statement;
    bool is_answered = mark != MARK_NOT_COMPARABLE && mark != MARK_SKIPPED;

    source_follow(comparison);
    findings_note(comparison, step);
    if (mark == MARK_CRASHED)
        crash_note(comparison, statement->call->name, detail);
    if (mark == MARK_SKIPPED && !comparison->skipped)
        comparison->skipped =
            text_format("it may depend on %s, which was skipped", statement->call->name);
    if (mark == MARK_CRASHED || call_gets_verdict(statement->call)) {
        const struct judgement judgement = call_judge(comparison, step, mark, detail);

        if (comparison->difference && is_answered && mark != MARK_CRASHED &&
            judgement.verdict != VERDICT_DIFFERS) {
            statement_strip(statement);
            statement->comment =
                mark_spell(judgement.verdict == VERDICT_VARIES ? MARK_VARIES : MARK_NOT_COMPARABLE,
                           judgement.reason);
            is_answered = false;
        }
        judgement_add(comparison, statement->call->name, judgement);
    }
    json_decref(comparison->difference);
    comparison->difference = NULL;
    return is_answered || !(call_reads_back(statement->call) || step->outcome == REPLAY_IMPOSSIBLE);
}

static bool step_compare(void *context, const struct replay_step *step)
{
    struct comparison *comparison = context;
    const struct trace_statement *statement = step->statement;
    const char *detail;
    const enum mark mark = mark_parse(statement->comment, &detail);
    bool is_kept = true;

    if (statement->kind == TRACE_CALL)
        is_kept = call_compare(comparison, step, mark, detail);
    else if (statement->kind == TRACE_DATA)
        comparison->has_approximate_maths |=
            ptx_is_approximate((const char *)statement->content.bytes);
    else if (mark == MARK_MACHINE)
        json_object_set_new(comparison->entry, "machine", json_from_string(detail));
    comparison->is_complete |= mark == MARK_END;
    if (comparison->kept && is_kept)
        trace_write(comparison->kept, statement);
    return true;
}

int verdicts_write(const char *source, const char *result, const char *entry,
                   const struct output *kept)
{
    struct comparison comparison = {.source = trace_open(source), .calls = json_array()};

    if (!comparison.source)
        return EXIT_BAD_INPUT;
    if (kept && !(comparison.kept = trace_writer_open(kept->draft, true)))
        return output_fail(kept);
    comparison.entry = json_pack("{s:o}", "file", json_from_string(source));

    int status = replay_to_status(result, (struct replay_settings){.difference = difference_note,
                                                                   .step = step_compare,
                                                                   .context = &comparison});
    if (!comparison.is_complete) {
        crash_note(&comparison, "(the next call)", "its answers end early");
        judgement_add(&comparison, "(the next call)", (struct judgement){VERDICT_DIFFERS, NULL});
    }
    json_object_set_new(comparison.entry, "calls", comparison.calls);
    if (kept && !trace_writer_close(comparison.kept))
        status = output_fail(kept);
    if (json_dump_file(comparison.entry, entry, JSON_COMPACT) != 0)
        status = command_fail_file("write", entry);
    json_decref(comparison.difference);
    json_decref(comparison.entry);
    trace_reader_close(comparison.source);
    return status;
}

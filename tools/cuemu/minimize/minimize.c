/* cuemu minimize: shrinks a trace, and keeps its finding or difference. */
#include "common/command.h"
#include "common/conversion.h"
#include "common/progress.h"
#include "common/rehearsal.h"
#include "common/text.h"
#include "minimize/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SECONDS = 300, SLOWDOWN = 10, GRACE_SECONDS = 10 };

struct request {
    struct conversion conversion;
    const char *keep; /* NULL: the worst */
    double seconds;
};

static const char *symptom_label(const struct symptom *symptom)
{
    return symptom_is_finding(symptom)      ? symptom->name
           : symptom->kind == SYMPTOM_CRASH ? "crash"
                                            : "difference";
}

static const struct symptom *goal_choose(const struct examination *examination, const char *keep)
{
    const struct symptom *goal = NULL;

    for (size_t i = 0; i < examination->count; i++) {
        const struct symptom *each = &examination->symptoms[i];

        if ((!keep || strcmp(keep, symptom_label(each)) == 0) && (!goal || each->kind > goal->kind))
            goal = each;
    }
    return goal;
}

static void pattern_loosen(struct trace_value *pattern)
{
    if (pattern->form != TRACE_FORM_LIST) {
        pattern->form = pattern->form == TRACE_FORM_BINDING ? TRACE_FORM_BINDING : TRACE_FORM_ANY;
        return;
    }
    for (struct trace_value *item = pattern->first; item; item = item->next)
        pattern_loosen(item);
}

static void outputs_loosen(struct trace_statement *statement)
{
    if (statement->result)
        pattern_loosen(statement->result);
    for (size_t i = 0; i < statement->call->parameter_count; i++) {
        const struct trace_value *argument = statement->arguments[i];

        if (argument->form == TRACE_FORM_POINTER && argument->second)
            pattern_loosen(argument->second);
    }
}

/* What is no longer true, such as the count that Release gives, is no longer checked. */
static void statement_annotate(struct trace_statement *statement, size_t number,
                               struct trace_arena *arena, void *data)
{
    const struct search *search = data;
    const size_t last = search->kept.items[search->kept.count - 1];

    for (size_t i = 0; i < search->examination->count; i++) {
        const struct symptom *each = &search->examination->symptoms[i];

        if (number != min_u64(each->statement, last))
            continue;
        if (symptom_is_finding(each))
            trace_reports_add(arena, &statement->reports, each->name);
        else if (each->kind == SYMPTOM_DIFFERENCE &&
                 (symptom_is_finding(search->goal) || number != search->goal->statement))
            outputs_loosen(statement);
    }
}

static int outcome_write(const struct request *request, struct search *search, size_t call_count)
{
    const struct conversion *conversion = &request->conversion;
    const struct symptom *goal = search->goal;

    if (!excerpt_write(&(struct excerpt){search->path, conversion->output.draft, &search->kept,
                                         &search->kept,
                                         text_format("# Minimised from %zu calls, keeping the %s.",
                                                     call_count, symptom_label(goal)),
                                         statement_annotate, search}) ||
        !output_publish(&conversion->output))
        return EXIT_BAD_INPUT;
    printf("%s: %zu of %zu calls, after %zu replays\n    kept: %s\n", conversion->output.path,
           outline_count_calls(search->outline, &search->kept), call_count, search->replay_count,
           goal->name);
    if (search->is_out_of_time)
        printf("    The %g seconds ran out, so it may shrink further.\n", request->seconds);
    return EXIT_FINE;
}

static int trace_shrink(const struct request *request, const struct outline *outline,
                        struct patient *whole)
{
    const double start = seconds_now();
    const struct job_result result = rehearsal_isolate(examination_run, whole);

    if (!examination_conclude(whole, &result))
        return EXIT_BAD_INPUT;

    struct search search = {whole->path,
                            outline,
                            whole->examination,
                            goal_choose(whole->examination, request->keep),
                            SLOWDOWN * (seconds_now() - start) + GRACE_SECONDS,
                            .deadline = seconds_now() + request->seconds};
    if (!search.goal)
        return command_fail("%s shows no %s, so there is nothing to keep", whole->path,
                            request->keep ? request->keep : "finding or difference");

    const int status =
        search_run(&search)
            ? outcome_write(request, &search, outline_count_calls(outline, whole->held))
            : EXIT_BAD_INPUT;
    free(search.kept.items);
    examination_free(search.examination);
    return status;
}

static int request_serve(const struct request *request)
{
    struct outline outline = {0};
    int status = EXIT_BAD_INPUT;

    if (outline_read(&outline, request->conversion.input)) {
        struct selection all = {trace_needed(calloc(outline.count + 1, sizeof(size_t))),
                                outline.count};
        struct patient whole = {request->conversion.input, &all, NO_STATEMENT,
                                examination_create()};

        for (size_t i = 0; i < all.count; i++)
            all.items[i] = i;
        status = trace_shrink(request, &outline, &whole);
        examination_free(whole.examination);
        free(all.items);
    }
    outline_free(&outline);
    return status;
}

static bool option_take(struct request *request, int letter)
{
    if (letter == 'k')
        request->keep = optarg;
    return letter == 'k' || (letter == 's' ? option_seconds(&request->seconds)
                                           : conversion_take(&request->conversion, letter));
}

static int minimize_run(int argc, char **argv)
{
    static const struct option names[] = {CONVERSION_OPTIONS,
                                          {"keep", required_argument, NULL, 'k'},
                                          {"seconds", required_argument, NULL, 's'},
                                          {0}};
    struct request request = {.seconds = USUAL_SECONDS};

    for (int letter; (letter = option_next(argc, argv, "o:f", names)) != -1;) {
        if (!option_take(&request, letter))
            return EXIT_BAD_INPUT;
    }
    return conversion_begin(&request.conversion, argc, argv) ? request_serve(&request)
                                                             : EXIT_BAD_INPUT;
}

const struct command minimize_command = {
    .name = "minimize",
    .summary = "shrink a trace, and keep its finding or difference",
    .help =
        "usage: cuemu minimize [OPTION...] FILE -o FILE\n\n"
        "Removes calls for as long as the same call shows the same mistake. It keeps the first\n"
        "error finding; failing that, a crash, the first difference or the first "
        "warning.\n\n" CONVERSION_HELP
        "      --keep WHAT      keep this instead: a finding's id, 'difference' or 'crash'\n"
        "      --seconds N      then stop, and write the smallest so far (default 300)\n\n"
        "Exit status: 0 written, 2 bad input or nothing to keep.\n",
    .run = minimize_run,
};

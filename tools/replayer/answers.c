#include "answers.h"

#include "complain.h"
#include "result_file.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 5 };

static struct trace_writer *result;
static pthread_mutex_t ending = PTHREAD_MUTEX_INITIALIZER;
static const char *_Atomic stop_cause;
static bool has_called_cuda;
static bool last_error_is_open; /* the program would have had another one */

static struct answer {
    enum mark mark;
    const char *reason;
    char excuse[256];
} answer;

void answer_mark(enum mark mark, const char *reason)
{
    answer.mark = mark;
    answer.reason = reason;
}

void answer_excuse(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(answer.excuse, sizeof answer.excuse, format, arguments);
    va_end(arguments);
}

bool failure_is_expected(void)
{
    const struct trace_statement *statement = replay_statement();
    const struct trace_value *expected = statement->result;

    return expected &&
           (expected->form == TRACE_FORM_CONSTANT || expected->form == TRACE_FORM_NUMBER) &&
           !trace_call_succeeded(statement->call, &(uint64_t){replay_evaluate(expected)});
}

static bool text_has_any(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts))
        parts++;
    return *parts;
}

#define HAS_ANY(text, ...) text_has_any(text, (const char *const[]){__VA_ARGS__, NULL})

/* Whether later calls may notice that this one was left out. */
static bool step_has_effect(const struct replay_step *step)
{
    const struct trace_call *call = step->statement->call;

    if (strcmp(call->name, "cuemu_set_options") == 0) {
        const char *options = *(const char *const *)step->arguments[0];

        return options && HAS_ANY(options, "adapters", "memory", "require_binding", "fail", "lose");
    }
    if (call->library == TRACE_CONTROL)
        return HAS_ANY(call->name, "_fail_", "_lose_") ||
               (has_called_cuda && strstr(call->name, "_reset"));
    return !failure_is_expected() && !call_reads_back(call) &&
           !HAS_ANY(call->name, "Get", "Query", "run_queued_work");
}

static void last_error_follow(const struct replay_step *step)
{
    const char *name = step->statement->call->name;

    if (last_error_is_open && answer.mark == MARK_NONE && strstr(name, "LastError")) {
        answer_mark(MARK_NOT_COMPARABLE,
                    "the last error is from a call that was not run as written");
        last_error_is_open = strcmp(name, "cudaGetLastError") != 0;
    } else if (answer.mark != MARK_NONE && step->statement->call->library == TRACE_RUNTIME) {
        last_error_is_open |= step->outcome != REPLAY_STOOD_IN;
    }
}

/* A hash that differs cannot say by how much, so the bytes take its place. */
static void hash_expand(const struct replay_step *step)
{
    static const struct trace_name name = {.text = "seen_rows"};
    struct trace_statement *statement = step->statement;
    const size_t pitch = *(size_t *)step->arguments[1], width = *(size_t *)step->arguments[2];
    const struct trace_content rows = {*(const uint8_t **)step->arguments[0], width,
                                       *(size_t *)step->arguments[3], pitch ? pitch : width};

    trace_write(result,
                &(struct trace_statement){.kind = TRACE_DATA, .name = &name, .content = rows});
    statement->call = trace_call_find("host_expect");
    statement->result = NULL;
    *statement->arguments[2] =
        (struct trace_value){.form = TRACE_FORM_NAME, .name = &name, .type = &trace_data_type};
}

/* CUDA 13 has no such members. cuemu keeps them, for older code, in reserved space. */
static void removed_members_drop(const struct trace_statement *statement)
{
    struct trace_value *output = statement->arguments[0]->second;

    if (!output || output->form != TRACE_FORM_LIST)
        return;
    for (struct trace_value **item = &output->first; *item;) {
        if (HAS_ANY((*item)->member->name, "memoryType", "isManaged", "reserved"))
            *item = (*item)->next;
        else
            item = &(*item)->next;
    }
}

static void call_annotate(const struct replay_step *step)
{
    struct trace_statement *statement = step->statement;

    if (step->outcome == REPLAY_DECLINED || step->outcome == REPLAY_IMPOSSIBLE)
        answer_mark(step->outcome == REPLAY_DECLINED && step_has_effect(step) ? MARK_SKIPPED
                                                                              : MARK_NOT_COMPARABLE,
                    *answer.excuse ? answer.excuse : "it needs what an earlier call did not give");
    has_called_cuda |= statement->call->library <= TRACE_DRIVER;
    last_error_follow(step);
    if (strcmp(statement->call->name, "cudaPointerGetAttributes") == 0)
        removed_members_drop(statement);
    if (answer.mark != MARK_NONE &&
        !(answer.mark == MARK_TRANSLATED && call_reads_back(statement->call)))
        statement_strip(statement);
    else if (step->difference_count > 0 && strcmp(statement->call->name, "host_hash") == 0)
        hash_expand(step);
    if (answer.mark == MARK_SKIPPED ||
        (answer.mark != MARK_NONE && call_gets_verdict(statement->call)))
        statement->comment = mark_spell(answer.mark, answer.reason);
}

static bool step_annotate(void *context UNUSED, const struct replay_step *step)
{
    const char *detail;

    if (stop_cause && step->statement->kind == TRACE_CALL)
        answers_abandon(stop_cause);
    if (mark_parse(step->statement->comment, &detail) != MARK_NONE)
        step->statement->comment = NULL;
    if (step->statement->kind == TRACE_CALL)
        call_annotate(step);
    answer = (struct answer){0};
    return true;
}

static void remark_write(enum mark mark, const char *detail)
{
    trace_write(result, &(struct trace_statement){.comment = mark_spell(mark, detail)});
}

void answers_abandon(const char *cause)
{
    struct trace_statement *statement = replay_statement();

    pthread_mutex_lock(&ending);
    if (statement && statement->kind == TRACE_CALL) {
        statement_strip(statement);
        statement->comment = mark_spell(MARK_CRASHED, cause);
        trace_write(result, statement);
    } else {
        remark_write(MARK_CRASHED, cause);
    }
    complain("the replay ended at line %lu: %s", statement ? (unsigned long)statement->line : 0,
             cause);
    _Exit(result_file_close(result, true) ? EXIT_CRASHED : EXIT_NO_ANSWER);
}

void answers_interrupt(const char *cause)
{
    stop_cause = cause;
    sleep(PATIENCE_SECONDS);
    answers_abandon(cause);
}

bool answers_collect(struct trace_reader *reader, const struct replay_backend *backend,
                     struct trace_writer *writer, const char *machine)
{
    struct replay_totals totals;

    result = writer;
    remark_write(MARK_MACHINE, machine);

    const bool is_sound = replay_run(
        &(struct replay_settings){
            .reader = reader, .backend = backend, .writer = writer, .step = step_annotate},
        &totals);
    pthread_mutex_lock(&ending);
    if (is_sound)
        remark_write(MARK_END, NULL);
    else
        complain("%s", trace_reader_error(reader));
    return result_file_close(writer, is_sound);
}

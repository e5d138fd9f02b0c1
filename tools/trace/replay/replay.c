#include "replay/replay.h"

#include "replay/arguments.h"
#include "replay/bindings.h"
#include "replay/built_in.h"
#include "replay/calls.h"
#include "replay/findings.h"
#include "replay/includes.h"
#include "replay/outputs.h"
#include "replay/program.h"
#include "replay/stand_ins.h"
#include "replay/system.h"
#include "replay/threads.h"

#include <string.h>

static void step_conclude(void)
{
    const struct replay_settings *settings = &replay.settings;

    if (trace_reader_error(settings->reader) ||
        (settings->step && !settings->step(settings->context, &replay.step)))
        replay.is_over = true;
    if (settings->writer && !trace_reader_error(settings->reader))
        trace_write(settings->writer, replay.step.statement);
}

static void findings_attach(struct trace_statement *statement)
{
    replay.step.findings = findings_take();
    if (!replay.settings.writer)
        return;
    statement->reports = NULL;
    for (const struct replay_finding *each = replay.step.findings; each; each = each->next)
        trace_reports_add(replay.arena, &statement->reports, each->id);
}

static void call_run(struct trace_statement *statement)
{
    void *arguments[TRACE_MOST_PARAMETERS];
    uint64_t result = 0;

    replay.null_name = NULL;
    replay.step.arguments = arguments;
    replay.step.result = &result;
    arguments_build(statement, arguments);
    if (replay.step.outcome == REPLAY_RAN && !trace_reader_error(replay_reader()))
        call_make(statement, arguments, &result);
    if (!trace_reader_error(replay_reader()))
        outputs_take(statement, arguments, &result);
    block_free(replay.made);
    replay.made = NULL;
    replay.totals.calls++;
    replay.totals.declined += replay.step.outcome == REPLAY_DECLINED;
    findings_expect(statement);
    findings_attach(statement);
    step_conclude();
    scratch_release();
    files_remove();
    if (statement->call->library != TRACE_BUILT_IN)
        includes_forget();
}

static void data_keep(const struct trace_statement *statement)
{
    const struct trace_content *content = &statement->content;
    struct binding *binding = binding_of(statement->name);

    block_free(binding->block);

    /* The NUL after it is its own too, as text is passed as a string. */
    struct block *block =
        block_create(trace_reader_take_data(replay_reader()), content->width * content->rows + 1);
    *binding = (struct binding){.value = (uintptr_t)content->bytes, .block = block};
    if (block) {
        block->width = content->width;
        block->rows = content->rows;
    }
    step_conclude();
}

static void remark_note(const char *comment)
{
    replay.totals.left_out +=
        comment && strncmp(comment, TRACE_LEFT_OUT, strlen(TRACE_LEFT_OUT)) == 0;
    step_conclude();
}

static void statement_run(void)
{
    struct trace_statement *statement = trace_read(replay_reader());

    replay.step = (struct replay_step){.statement = statement};
    if (!statement)
        replay.is_over = true;
    else if (statement->kind == TRACE_CALL)
        call_run(statement);
    else if (statement->kind == TRACE_DATA)
        data_keep(statement);
    else
        remark_note(statement->comment);
}

static void *thread_serve(void *self)
{
    while (turn_await(self)) {
        while (!replay.is_over && thread_wanted() == self)
            statement_run();

        struct thread *next = thread_wanted();
        if (next == self)
            break;
        if (!next->is_started)
            next->is_started = pthread_create(&next->id, NULL, thread_serve, next) == 0;
        if (!next->is_started) {
            REPLAY_REFUSE("the thread cannot be started");
            replay.is_over = true;
        }
        turn_give(thread_wanted());
    }
    return NULL;
}

/* Work that is still queued may hold a finding. It gets a line of its own. */
static void queued_work_conclude(void)
{
    struct trace_statement statement = {.kind = TRACE_CALL,
                                        .call = trace_call_find("run_queued_work")};

    replay.step = (struct replay_step){.statement = &statement};
    run_queued_work();
    findings_attach(&statement);
    if (replay.step.findings)
        step_conclude();
}

bool replay_run(const struct replay_settings *settings, struct replay_totals *totals)
{
    replay = (struct replay){.settings = *settings,
                             .arena = trace_reader_arena(settings->reader),
                             .mutex = PTHREAD_MUTEX_INITIALIZER};
    modules_forget();
    kept_blocks_free();
    thread_serve(threads_open());
    threads_close();

    const bool is_complete = !replay.step.statement && !trace_reader_error(settings->reader);
    if (is_complete && settings->backend->has_findings)
        queued_work_conclude();
    findings_conclude(is_complete);
    stand_ins_forget();
    includes_forget();
    bindings_forget();
    functions_forget();
    *totals = replay.totals;
    return !trace_reader_error(settings->reader);
}

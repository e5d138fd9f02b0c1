#include "replay/state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POLLS = 2000 };

struct replay replay;

static trace_function *functions; /* by call, once found */

struct trace_reader *replay_reader(void)
{
    return replay.settings.reader;
}

struct trace_statement *replay_statement(void)
{
    return replay.step.statement;
}

struct binding *binding_of(const struct trace_name *name)
{
    if (name->index >= replay.binding_count) {
        const size_t count = 2 * name->index + 64;

        replay.bindings = trace_needed(realloc(replay.bindings, count * sizeof *replay.bindings));
        memset(replay.bindings + replay.binding_count, 0,
               (count - replay.binding_count) * sizeof *replay.bindings);
        replay.binding_count = count;
    }
    return &replay.bindings[name->index];
}

void difference_report(const char *subject, const char *expected, const char *actual)
{
    const struct trace_statement *statement = replay.step.statement;

    replay.totals.differences++;
    replay.step.difference_count++;
    if (replay.settings.difference)
        replay.settings.difference(replay.settings.context,
                                   &(struct replay_difference){statement->line,
                                                               statement->call->name, subject,
                                                               expected, actual});
}

trace_function backend_find(enum trace_library library, const char *symbol)
{
    const trace_function function = replay.backend->find(library, symbol);

    if (!function)
        replay.step.outcome = REPLAY_DECLINED;
    return function;
}

void run_queued_work(void)
{
    __typeof__(&cuemu_finding_count) count = BACKEND_FUNCTION(TRACE_CONTROL, cuemu_finding_count);

    if (count)
        count(NULL);
}

static trace_function built_in_find(const char *name)
{
    static const struct {
        const char *name;
        trace_function function;
    } table[] = {
#define BUILT_IN(result, name, ...) {#name, (trace_function)name},
#include "format/built_in.def"
    };
    size_t index = 0;

    while (strcmp(table[index].name, name) != 0)
        index++;
    return table[index].function;
}

/* The vtable is the one that the object had when it was named. */
static trace_function method_find(const struct trace_statement *statement)
{
    const struct trace_type *wanted = statement->call->parameters[0].type;
    const struct trace_value *object = statement->arguments[0];

    while (object->form == TRACE_FORM_CAST)
        object = object->first;

    const struct binding *binding =
        object->form == TRACE_FORM_NAME ? binding_of(object->name) : NULL;
    if (!binding || (binding->value && !binding->vtable)) {
        trace_reader_refuse(replay_reader(), object->column,
                            "a method needs the name of a Direct3D object");
        return NULL;
    }
    if (binding->value &&
        (trace_type_derives(binding->object_type, wanted) ||
         (!replay.backend->identify && trace_type_accepts(wanted, binding->object_type))))
        return binding->vtable[statement->call->slot];
    replay.step.outcome = REPLAY_IMPOSSIBLE;
    difference_report(object->name->text, wanted->name,
                      binding->value ? binding->object_type->name : "NULL");
    return NULL;
}

static trace_function function_find(const struct trace_statement *statement)
{
    const struct trace_call *call = statement->call;
    trace_function *known = &functions[call - trace_calls];

    if (call->library == TRACE_METHOD)
        return method_find(statement);
    if (!*known)
        *known = call->library == TRACE_BUILT_IN ? built_in_find(call->name)
                                                 : backend_find(call->library, call->symbol);
    return *known;
}

/* A program polls until the work is done, and another machine may need more turns. */
static bool should_poll_again(const struct trace_statement *statement, const void *result)
{
    const struct trace_call *call = statement->call;
    const uint64_t pending = call->library == TRACE_METHOD ? S_FALSE : cudaErrorNotReady;

    return call->result->traits & TRACE_POLLED && statement->result &&
           statement->result->form < TRACE_FORM_ANY && replay_evaluate(statement->result) == 0 &&
           trace_number_load(call->result->type, result) == pending;
}

static void line_announce(const struct trace_statement *statement)
{
    if (replay.backend->locate)
        replay.backend->locate(trace_reader_path(replay_reader()), statement->line);
}

static void call_make(const struct trace_statement *statement, void *const *arguments, void *result)
{
    const struct trace_call *call = statement->call;

    if (call->library != TRACE_BUILT_IN || strncmp(call->name, "runtime_", 8) != 0)
        modules_complete();
    line_announce(statement);
    if (replay.backend->intercept &&
        replay.backend->intercept(call, arguments, result, &replay.step.outcome))
        return;

    const trace_function function = function_find(statement);
    for (unsigned polls = 0; function; polls++) {
        call->invoke(function, arguments, result);
        if (polls == MOST_POLLS || !should_poll_again(statement, result))
            break;
        if (polls > 0)
            pause_briefly();
    }
    /* A touch of host memory is noticed only when the back end next hears from us. */
    if (call->library == TRACE_BUILT_IN)
        line_announce(statement);
}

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

void statement_run(void)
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
        step_conclude();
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
                             .backend = settings->backend,
                             .arena = trace_reader_arena(settings->reader),
                             .mutex = PTHREAD_MUTEX_INITIALIZER};
    functions = trace_needed(calloc(trace_call_count, sizeof *functions));
    threads_run();

    const bool is_complete = !replay.step.statement && !trace_reader_error(settings->reader);
    if (is_complete && replay.backend->has_findings)
        queued_work_conclude();
    findings_conclude(is_complete);
    stand_ins_forget();
    includes_forget();
    for (size_t i = 0; i < replay.binding_count; i++)
        block_free(replay.bindings[i].block);
    free(replay.bindings);
    free(functions);
    *totals = replay.totals;
    return !trace_reader_error(settings->reader);
}

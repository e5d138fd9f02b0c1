#include "record/calls.h"

#include "format/print.h"
#include "record/arguments.h"
#include "record/buffers.h"
#include "record/locks.h"
#include "record/peek.h"
#include "record/shared.h"
#include "record/threads.h"
#include "record/windows.h"

enum { LARGEST_SNAPSHOT = 1 << 16 };

static struct listed_call {
    const struct trace_call *call;
    UT_hash_handle hh;
} * listed_calls, *calls_by_symbol;
static struct recorded_call *spare;
static bool has_finding[FINDING_ID_COUNT], has_findings, has_raced;

static const struct trace_call *call_from_symbol(const char *symbol)
{
    const struct trace_schema *schema = trace_schema();
    struct listed_call *listed;

    if (!listed_calls)
        listed_calls = trace_needed(calloc(schema->call_count, sizeof *listed_calls));
    for (size_t i = HASH_COUNT(calls_by_symbol); i < schema->call_count; i++) {
        listed_calls[i].call = &schema->calls[i];
        HASH_ADD_KEYPTR(hh, calls_by_symbol, schema->calls[i].symbol,
                        strlen(schema->calls[i].symbol), &listed_calls[i]);
        trace_needed(listed_calls[i].hh.tbl);
    }
    symbol += strspn(symbol, "_");
    HASH_FIND_STR(calls_by_symbol, symbol, listed);
    return listed ? listed->call : NULL;
}

static void outputs_snapshot(struct recorded_call *call)
{
    for (size_t i = 0; i < call->call->parameter_count; i++) {
        const struct trace_field *field = &call->call->parameters[i];

        if (field->type->kind != TRACE_POINTER || !(field->traits & TRACE_OUT))
            continue;

        const size_t element = field->type->target->size;
        size_t size =
            min_u64(trace_field_count(field, call->arguments), LARGEST_SNAPSHOT) * element;
        call->before[i].bytes = memory_peek(&call->arena, *(void **)call->arguments[i], &size);
        call->before[i].count = size / element;
    }
}

struct recorded_call *call_open(const char *symbol, const void *const *arguments)
{
    const struct trace_call *schema = call_from_symbol(symbol);

    if (!schema)
        report_fatal("%s cannot be recorded, as the schema of traces lacks it", symbol);

    struct recorded_call *call = spare = spare ? spare : trace_needed(calloc(1, sizeof *call));
    *call =
        (struct recorded_call){.arena = call->arena, .call = schema, .last_touch = &call->touches};
    for (size_t i = 0; i < schema->parameter_count; i++)
        call->arguments[i] = (void *)arguments[i];
    outputs_snapshot(call);
    windows_update();
    spare = NULL;
    return call;
}

void call_close(struct recorded_call *call)
{
    trace_arena_reset(&call->arena);
    if (spare) {
        trace_arena_free(&spare->arena);
        free(spare);
    }
    spare = call;
}

/* A replay makes one call at a time, so it lacks a race. That differs only if it was an error. */
void finding_note(const struct finding *finding)
{
    if (finding->key.id == FINDING_CONTEXT_RACE && finding->severity != LEVEL_ERROR)
        has_raced = true;
    else
        has_finding[finding->key.id] = has_findings = true;
}

void touch_note(enum host_use use, const struct host_rows *rows)
{
    if (current_call && use == HOST_MEASURED)
        current_call->measured = rows->extent.width;
    if (!current_call || use == HOST_MEASURED)
        return;

    struct touch *touch = *current_call->last_touch =
        trace_allocate(&current_call->arena, sizeof *touch);
    *touch = (struct touch){.use = use, .rows = *rows};
    current_call->last_touch = &touch->next;
}

void launch_note(const struct ptx_kernel *kernel)
{
    if (current_call)
        current_call->kernel = kernel;
    shared_update_for_launch();
}

static struct trace_value *reports_take(void)
{
    struct trace_value *reports = NULL;

    for (size_t id = 0; has_findings && id < FINDING_ID_COUNT; id++) {
        if (has_finding[id])
            trace_reports_add(&recorder.arena, &reports, rules[id].id);
        has_finding[id] = false;
    }
    has_findings = false;
    return reports;
}

static void unreplayable_write(const struct trace_statement *statement)
{
    trace_text_add(&recorder.remark, TRACE_LEFT_OUT);
    trace_print_call(&recorder.remark, statement);
    statement_write(&(struct trace_statement){.comment = trace_text_take(&recorder.remark)});
}

void call_write(struct recorded_call *call, const void *result)
{
    struct trace_statement statement = {.kind = TRACE_CALL, .call = call->call};

    recorder.call_count++;
    call->has_succeeded = result && trace_call_succeeded(call->call, result);
    thread_announce();
    arguments_capture(call, &statement, result);
    /* Its findings are left for the next line, so that a replay says that it misses them. */
    if (call->is_unreplayable) {
        unreplayable_write(&statement);
        return;
    }
    statement.reports = reports_take();
    statement.comment = has_raced ? "# This raced with another thread, as a replay cannot." : NULL;
    has_raced = false;
    statement_write(&statement);
    if (call->has_succeeded)
        buffers_check(call);
    if (call->lock)
        lock_check(call->lock);
    if (result)
        shared_check();
}

void calls_forget(void)
{
    memset(has_finding, 0, sizeof has_finding);
    has_findings = has_raced = false;
}

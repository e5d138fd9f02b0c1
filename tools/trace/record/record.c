/* Starts and ends a recording, and writes each call as it leaves the gate. */
#include "record/state.h"

#include "base/lock.h"
#include "base/options.h"
#include "format/print.h"
#include "gpu/queue.h"
#include "report/finding.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

enum { MAIN_THREAD = 1, LARGEST_SNAPSHOT = 1 << 16 };

struct recorder recorder;

static char path[PATH_MAX];
static struct listed_call {
    const struct trace_call *call;
    UT_hash_handle hh;
} * listed_calls, *calls_by_symbol;
static struct recorded_call *spare;
static _Thread_local struct recorded_call *current;
static bool has_finding[FINDING_ID_COUNT], has_findings, has_reset_options;

static struct {
    pthread_key_t key; /* each thread's number */
    bool is_taken[TRACE_MOST_THREADS + 1];
    uintptr_t current;
} threads;

struct recorded_call *call_current(void)
{
    return current;
}

static void thread_select(uintptr_t number)
{
    if (number != threads.current)
        EMIT(NULL, "thread_switch", value_from_number(number));
    threads.current = number;
}

static void thread_note_end(void *key)
{
    const uintptr_t number = (uintptr_t)key;

    lock_acquire();
    if (gate_is_recording && number != MAIN_THREAD && number != TRACE_MOST_THREADS) {
        thread_select(threads.current == number ? MAIN_THREAD : threads.current);
        EMIT(NULL, "thread_end", value_from_number(number));
        threads.is_taken[number] = false;
    }
    lock_release();
}

/* Past the limit, threads share the last number. */
static uintptr_t thread_number(void)
{
    uintptr_t number = (uintptr_t)pthread_getspecific(threads.key);

    if (number)
        return number;
    for (number = MAIN_THREAD; number < TRACE_MOST_THREADS && threads.is_taken[number];)
        number++;
    threads.is_taken[number] = true;
    pthread_setspecific(threads.key, (void *)number);
    return number;
}

static void recording_abandon(void)
{
    gate_is_recording = false;
    host_watcher = NULL;
    work_watcher = NULL;
    finding_watchers[WATCHER_RECORDER] = NULL;
    report_last_words = NULL;
}

static void recording_stop(void)
{
    if (!gate_is_recording)
        return;
    recording_abandon();
    if (!trace_writer_close(recorder.writer))
        report_trouble("the trace %s cannot be written: %s", path, strerror(errno));
    pthread_key_delete(threads.key);
    locks_forget();
    windows_forget();
    kernels_forget();
    names_forget();
    blocks_forget();
    trace_arena_free(&recorder.arena);
    recorder = (struct recorder){0};
}

static void recording_flush(void)
{
    trace_arena_reset(&recorder.arena);
    if (!trace_writer_flush(recorder.writer))
        recording_stop();
}

static void options_emit(const struct options *from, const struct options *to)
{
    static struct options defaults;
    char *text = NULL;
    size_t size = 0;
    FILE *file = trace_needed(open_memstream(&text, &size));

    options_set_defaults(&defaults);
    options_write_traced(file, from ? from : &defaults, to);
    fclose(file);
    if (size > 0)
        EMIT(NULL, "cuemu_set_options", value_from_text(text));
    free(text);
}

static const struct trace_call *call_from_symbol(const char *symbol)
{
    struct listed_call *listed;

    if (!listed_calls) {
        listed_calls = trace_needed(calloc(trace_call_count, sizeof *listed_calls));
        for (size_t i = 0; i < trace_call_count; i++) {
            listed_calls[i].call = &trace_calls[i];
            HASH_ADD_KEYPTR(hh, calls_by_symbol, trace_calls[i].symbol,
                            strlen(trace_calls[i].symbol), &listed_calls[i]);
        }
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

/* A callback may make no calls, and a replay has none to make them from. */
static void call_begin(struct call *gate, const char *symbol, const void *const *arguments)
{
    const struct trace_call *schema = call_from_symbol(symbol);

    if (gate->origin.outer || queue_is_calling_back())
        return;
    if (!schema)
        report_fatal("%s cannot be recorded, as the schema of traces lacks it", symbol);

    struct recorded_call *call = spare ? spare : trace_needed(calloc(1, sizeof *call));
    spare = NULL;
    *call =
        (struct recorded_call){.arena = call->arena, .call = schema, .last_touch = &call->touches};
    for (size_t i = 0; i < schema->parameter_count; i++)
        call->arguments[i] = (void *)arguments[i];
    outputs_snapshot(call);
    windows_update();
    gate->recorded = current = call;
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
    struct trace_text text = {0};

    trace_text_add(&text, "# This cannot be replayed: ");
    trace_print_call(&text, statement);
    trace_write(recorder.writer, &(struct trace_statement){.comment = trace_text_take(&text)});
    free(text.bytes);
}

/* `result` is NULL if the call will never return. */
static void call_write(struct recorded_call *call, const void *result)
{
    struct trace_statement statement = {.kind = TRACE_CALL, .call = call->call};

    recorder.call_count++;
    call->has_succeeded = result && trace_call_succeeded(call->call, result);
    thread_select(thread_number());
    arguments_capture(call, &statement, result);
    statement.reports = reports_take();
    if (call->is_unreplayable) {
        unreplayable_write(&statement);
        return;
    }
    trace_write(recorder.writer, &statement);
    if (call->has_succeeded)
        buffers_check(call);
    if (call->lock)
        lock_check(call->lock);
    if (result)
        shared_check();
}

static void call_end(struct call *gate)
{
    struct recorded_call *call = gate->recorded;

    gate->recorded = current = NULL;
    if (gate_is_recording) {
        call_write(call, &gate->result);
        if (has_reset_options)
            options_emit(NULL, &options);
        has_reset_options = false;
        recording_flush();
    }
    if (strcmp(gate->origin.call, "exit") == 0)
        recording_stop();
    trace_arena_reset(&call->arena);
    if (spare) {
        trace_arena_free(&spare->arena);
        free(spare);
    }
    spare = call;
}

static void last_words_write(void)
{
    struct recorded_call idle = {.call = trace_call_find("run_queued_work")};

    call_write(current ? current : &idle, NULL);
    recording_stop();
}

/* A replay makes one call at a time, so its threads cannot race. */
static void finding_note(const struct finding *finding)
{
    if (finding->key.id != FINDING_CONTEXT_RACE)
        has_finding[finding->key.id] = has_findings = true;
}

static void touch_note(enum host_use use, const struct host_rows *rows)
{
    if (current && use == HOST_MEASURED)
        current->measured = rows->extent.width;
    if (!current || use == HOST_MEASURED)
        return;

    struct touch *touch = *current->last_touch = trace_allocate(&current->arena, sizeof *touch);
    *touch = (struct touch){.use = use, .rows = *rows};
    current->last_touch = &touch->next;
}

static void launch_note(const struct ptx_kernel *kernel)
{
    if (current)
        current->kernel = kernel;
    shared_update_for_launch();
}

/* Each process has a file of its own where the name holds %p. */
static enum status path_expand(const char *pattern, char *expanded)
{
    const char *mark = strstr(pattern, "%p");
    const int length = mark ? snprintf(expanded, PATH_MAX, "%.*s%ld%s", (int)(mark - pattern),
                                       pattern, (long)getpid(), mark + 2)
                            : snprintf(expanded, PATH_MAX, "%s", pattern);

    return length < PATH_MAX ? STATUS_OK
                             : fail(STATUS_INVALID_VALUE, "the trace's name is too long");
}

static enum status recording_start(const struct options *wanted)
{
    static const struct host_watcher memory = {touch_note, lock_note, unlock_note, trespass_note,
                                               include_note};
    static const struct work_watcher work = {launch_note,          shared_work_starts,
                                             shared_work_ends,     stand_in_note_queued,
                                             stand_in_note_access, stand_in_note_end};
    char expanded[PATH_MAX];

    TRY(path_expand(wanted->record, expanded));

    struct trace_writer *writer = trace_writer_open(expanded, wanted->record_overwrite);
    if (!writer)
        return fail(STATUS_INVALID_VALUE, "the trace %.300s cannot be created: %s%s", expanded,
                    strerror(errno),
                    errno == EEXIST ? "; set record_overwrite=1 to replace it, or put %p in the "
                                      "name to give each process its own"
                                    : "");
    recording_stop();
    memcpy(path, expanded, sizeof path);
    recorder.writer = writer;
    memset(&threads, 0, sizeof threads);
    threads.current = MAIN_THREAD;
    pthread_key_create(&threads.key, thread_note_end);
    gate_is_recording = true;
    host_watcher = &memory;
    work_watcher = &work;
    finding_watchers[WATCHER_RECORDER] = finding_note;
    report_last_words = last_words_write;
    options_emit(NULL, wanted);
    recording_flush();
    return STATUS_OK;
}

static enum status recording_configure(const struct options *wanted)
{
    if (wanted->record[0] && strcmp(wanted->record, options.record) != 0)
        return recording_start(wanted);
    if (!wanted->record[0])
        recording_stop();
    if (!gate_is_recording)
        return STATUS_OK;
    /* Only cuemu_reset sets options inside a call, and in a replay it returns to the defaults. */
    has_reset_options = current != NULL;
    if (!current) {
        options_emit(&options, wanted);
        recording_flush();
    }
    return STATUS_OK;
}

/* A forked child shares the file, and leaves it to its parent. */
__attribute__((constructor)) static void recorder_install(void)
{
    static const struct call_recorder hooks = {recording_configure, call_begin, call_end};

    gate_recorder = &hooks;
    pthread_atfork(NULL, NULL, recording_abandon);
}

/* Starts and ends a recording, and writes each call as it leaves the gate. */
#include "base/options.h"
#include "calls/gate.h"
#include "gpu/queue.h"
#include "record/blocks.h"
#include "record/calls.h"
#include "record/emit.h"
#include "record/kernels.h"
#include "record/locks.h"
#include "record/shared.h"
#include "record/shortage.h"
#include "record/stand_ins.h"
#include "record/threads.h"
#include "record/watchers.h"
#include "record/windows.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

static char path[PATH_MAX];
static bool has_reset_options;

static void recording_abandon(void)
{
    gate_is_recording = false;
    watchers_detach();
    report_last_words = NULL;
}

static void file_close(void)
{
    const bool is_written = trace_writer_close(recorder.writer);

    if (!is_written && errno == E2BIG)
        recorder.obstacle = "a call's arguments are longer than a line can be";
    if (recorder.obstacle)
        report_trouble("the trace %s is incomplete: %s", path, recorder.obstacle);
    else if (!is_written)
        report_trouble("the trace %s cannot be written: %s", path, strerror(errno));
}

/* A forked child has no recording, but still has its parent's names. */
static void recording_stop(void)
{
    if (gate_is_recording) {
        recording_abandon();
        file_close();
    }
    threads_forget();
    calls_forget();
    shared_forget();
    locks_forget();
    windows_forget();
    kernels_forget();
    stand_ins_forget();
    names_forget();
    blocks_forget();
    trace_arena_free(&recorder.arena);
    free(recorder.remark.bytes);
    free(recorder.borrowed);
    recorder = (struct recorder){0};
}

static void recording_flush(void)
{
    trace_arena_reset(&recorder.arena);
    if (!trace_writer_flush(recorder.writer) || recorder.obstacle)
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

    const bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) {
        free(text);
        text = NULL;
    }

    const char *changes = text_adopt(trace_needed(text));
    if (*changes)
        EMIT(NULL, "cuemu_set_options", value_from_text(changes));
}

/* A callback may make no calls, and a replay has none to make them from. */
static void call_begin(struct call *gate, const char *symbol, const void *const *arguments)
{
    if (gate->origin.outer || queue_is_calling_back())
        return;
    UNLESS_SHORT(gate->recorded = current_call = call_open(symbol, arguments));
    if (recorder.is_short)
        recording_stop();
}

static void call_conclude(struct recorded_call *call, const void *result)
{
    call_write(call, result);
    if (has_reset_options)
        options_emit(NULL, &options);
}

static void call_end(struct call *gate)
{
    struct recorded_call *call = gate->recorded;

    gate->recorded = current_call = NULL;
    if (gate_is_recording) {
        UNLESS_SHORT(call_conclude(call, &gate->result));
        has_reset_options = false;
        recording_flush();
    }
    if (strcmp(gate->origin.call, "exit") == 0)
        recording_stop();
    call_close(call);
}

static void last_words_write(void)
{
    struct recorded_call idle = {.call = trace_call_find("run_queued_work")};

    UNLESS_SHORT(call_write(current_call ? current_call : &idle, NULL));
    recording_stop();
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
    char expanded[PATH_MAX];

    TRY(path_expand(wanted->record, expanded));

    struct trace_writer *writer = trace_writer_open(expanded, wanted->record_overwrite);
    if (!writer && errno == ENOMEM)
        return fail_no_memory();
    if (!writer)
        return fail(STATUS_INVALID_VALUE, "the trace %.300s cannot be created: %s%s", expanded,
                    strerror(errno),
                    errno == EEXIST ? "; set record_overwrite=1 to replace it, or put %p in the "
                                      "name to give each process its own"
                                    : "");
    recording_stop();
    memcpy(path, expanded, sizeof path);
    recorder.writer = writer;
    gate_is_recording = true;
    watchers_attach();
    report_last_words = last_words_write;
    UNLESS_SHORT(options_emit(NULL, wanted));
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
    has_reset_options = current_call != NULL;
    if (!current_call) {
        UNLESS_SHORT(options_emit(&options, wanted));
        recording_flush();
    }
    return STATUS_OK;
}

/* A forked child shares the file, and leaves it to its parent. */
__attribute__((constructor)) static void recorder_install(void)
{
    static const struct call_recorder hooks = {recording_configure, call_begin, call_end};

    gate_recorder = &hooks;
    trace_shortage_handler = shortage_handle;
    pthread_atfork(NULL, NULL, recording_abandon);
}

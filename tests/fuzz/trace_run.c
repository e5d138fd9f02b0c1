/* Replays a trace, and writes what it saw. */
#include "target.h"

#include "emulator/emulator.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unknwn.h>
#include <windows.h>

enum { MOST_CALLS = 400, MOST_MADE = 4096, MOST_RELEASES = 64, LARGEST_MAPPING = 32 << 20 };
enum { MOST_BLOCKS = 1024 };

/* What the trace's calls have given, named or not, so that the next input can start afresh. */
static void *made[MOST_MADE];
static size_t made_count, call_count;

/* Waiting does not help a query here, and a replay would wait for two seconds in each. */
int usleep(useconds_t microseconds UNUSED)
{
    return 0;
}

/* A trace may rightly use gigabytes, which would take the fuzzer's whole time. */
void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    if (size <= LARGEST_MAPPING || protection == PROT_NONE)
        return (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
    errno = ENOMEM;
    return MAP_FAILED;
}

static void output_note(const struct trace_type *type, const void *bytes)
{
    if (bytes && made_count < MOST_MADE &&
        (type->kind == TRACE_OBJECT || type == trace_call_find("window_create")->result->type))
        made[made_count++] = *(void *const *)bytes;
}

static bool step_note(void *context UNUSED, const struct replay_step *step)
{
    const struct trace_call *call = step->statement->call;

    if (!call || !step->arguments)
        return true;
    output_note(call->result->type, step->result);
    for (size_t i = 0; i < call->parameter_count; i++) {
        const struct trace_field *field = &call->parameters[i];

        if (field->type->kind == TRACE_POINTER && field->traits & TRACE_OUT)
            output_note(field->type->target, *(void *const *)step->arguments[i]);
    }
    return ++call_count < MOST_CALLS;
}

static double blocks_launched(const char *name, void *const *arguments)
{
    const unsigned *const *words = (const unsigned *const *)arguments;

    if (strncmp(name, "cuLaunchKernel", 14) == 0)
        return (double)*words[1] * *words[2] * *words[3];
    if (strncmp(name, "cuLaunchGrid", 12) == 0)
        return (double)*words[1] * *words[2];
    if (strcmp(name, "cudaConfigureCall") == 0)
        return (double)words[0][0] * words[0][1] * words[0][2];
    return strstr(name, "cudaLaunchKernel") ? (double)words[1][0] * words[1][1] * words[1][2] : 0;
}

/* A trace may rightly launch billions of threads, too. */
static bool call_intercept(const struct trace_call *call, void *const *arguments, void *result,
                           enum replay_outcome *outcome)
{
    if (blocks_launched(call->name, arguments) <= MOST_BLOCKS)
        return emulator_backend.intercept(call, arguments, result, outcome);
    *outcome = REPLAY_DECLINED;
    return true;
}

static bool object_is_counted(const IUnknown *object)
{
    const char *name = cuemu_interface_name(object);

    return name && trace_type_derives(trace_interface_find(name), trace_interface_find("IUnknown"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct replay_backend backend = emulator_backend;
    const struct replay_settings settings = {trace_reader_open(file_holding(data, size)), &backend,
                                             .writer = trace_writer_open("/dev/null", true),
                                             .step = step_note};
    struct replay_totals totals;

    backend.intercept = call_intercept;
    made_count = call_count = 0;
    run_begin();
    emulator_replay(settings, "memory=16M:step_limit=20000:workers=1", &totals);
    trace_writer_close(settings.writer);
    trace_reader_close(settings.reader);
    run_end();
    run_begin();
    while (made_count > 0) {
        IUnknown *object = made[--made_count];

        if (IsWindow((HWND)object))
            DestroyWindow((HWND)object);
        for (int i = 0; i < MOST_RELEASES && object_is_counted(object); i++)
            object->lpVtbl->Release(object);
    }
    run_end();
    return 0;
}

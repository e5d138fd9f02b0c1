/* Replays a trace, and writes what it saw. */
#include "target.h"

#include "emulator/emulator.h"

#include <unknwn.h>

enum { MOST_CALLS = 400, MOST_RELEASES = 64 };

/* What the trace has named, to be released so that the next input starts afresh. */
static IUnknown *objects[MOST_CALLS];
static size_t object_count, call_count;

static void objects_note(const struct trace_value *value)
{
    for (; value; value = value->next) {
        if (value->form == TRACE_FORM_BINDING && object_count < MOST_CALLS &&
            trace_type_derives(value->type, trace_interface_find("IUnknown")))
            objects[object_count++] = (IUnknown *)(uintptr_t)replay_evaluate(&(struct trace_value){
                .form = TRACE_FORM_NAME, .name = value->name, .type = value->type});
        objects_note(value->first);
        objects_note(value->second);
    }
}

static bool step_note(void *context UNUSED, const struct replay_step *step)
{
    const struct trace_statement *statement = step->statement;

    if (statement->kind != TRACE_CALL)
        return true;
    objects_note(statement->result);
    for (size_t i = 0; i < statement->call->parameter_count; i++)
        objects_note(statement->arguments[i]);
    return ++call_count < MOST_CALLS;
}

static bool object_is_counted(const IUnknown *object)
{
    const char *name = cuemu_interface_name(object);

    return name && trace_type_derives(trace_interface_find(name), trace_interface_find("IUnknown"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct replay_settings settings = {trace_reader_open(file_holding(data, size)),
                                             .writer = trace_writer_open("/dev/null", true),
                                             .step = step_note};
    struct replay_totals totals;

    object_count = call_count = 0;
    run_begin();
    emulator_replay(settings, "memory=16M:step_limit=20000:workers=1", &totals);
    trace_writer_close(settings.writer);
    trace_reader_close(settings.reader);
    run_end();
    run_begin();
    while (object_count > 0) {
        IUnknown *object = objects[--object_count];

        for (int i = 0; i < MOST_RELEASES && object_is_counted(object); i++)
            object->lpVtbl->Release(object);
    }
    run_end();
    return 0;
}

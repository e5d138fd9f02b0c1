#include "replay/calls.h"

#include "replay/bindings.h"
#include "replay/built_in.h"
#include "replay/program.h"
#include "replay/system.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POLLS = 2000 };

static trace_function *functions; /* by call, once found */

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
         (!replay.settings.backend->identify && trace_type_accepts(wanted, binding->object_type))))
        return binding->vtable[statement->call->slot];
    replay.step.outcome = REPLAY_IMPOSSIBLE;
    difference_report(object->name->text, wanted->name,
                      binding->value ? binding->object_type->name : "NULL");
    return NULL;
}

static trace_function function_find(const struct trace_statement *statement)
{
    const struct trace_call *call = statement->call;

    if (call->library == TRACE_METHOD)
        return method_find(statement);
    if (!functions)
        functions = trace_needed(calloc(trace_schema()->call_count, sizeof *functions));

    trace_function *known = &functions[call - trace_schema()->calls];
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
    if (replay.settings.backend->locate)
        replay.settings.backend->locate(trace_reader_path(replay_reader()), statement->line);
}

void call_make(const struct trace_statement *statement, void *const *arguments, void *result)
{
    const struct trace_call *call = statement->call;

    if (call->library != TRACE_BUILT_IN || strncmp(call->name, "runtime_", 8) != 0)
        modules_complete();
    line_announce(statement);
    if (replay.settings.backend->intercept &&
        replay.settings.backend->intercept(call, arguments, result, &replay.step.outcome))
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

void functions_forget(void)
{
    free(functions);
    functions = NULL;
}

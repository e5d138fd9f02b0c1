#include "replay/bindings.h"

#include <stdlib.h>
#include <string.h>

static struct binding *bindings; /* by a name's index */
static size_t binding_count;

struct binding *binding_of(const struct trace_name *name)
{
    if (name->index >= binding_count) {
        const size_t count = 2 * name->index + 64;

        bindings = trace_needed(realloc(bindings, count * sizeof *bindings));
        memset(bindings + binding_count, 0, (count - binding_count) * sizeof *bindings);
        binding_count = count;
    }
    return &bindings[name->index];
}

void bindings_forget(void)
{
    while (binding_count > 0)
        block_free(bindings[--binding_count].block);
    free(bindings);
    bindings = NULL;
}

static uint64_t operation_evaluate(const struct trace_value *value)
{
    const uint64_t first = value->first ? replay_evaluate(value->first) : 0;
    const uint64_t second = replay_evaluate(value->second);

    switch (value->operation) {
    case '+':
        return first + second;
    case '-':
        return first - second;
    case '*':
        return first * second;
    case '|':
        return first | second;
    default:
        if (second == 0 && replay.step.outcome == REPLAY_RAN)
            trace_reader_refuse(replay_reader(), value->second->column, "this divides by zero");
        return second == UINT64_MAX ? -first
                                    : (uint64_t)((int64_t)first / (int64_t)(second + !second));
    }
}

static uint64_t name_evaluate(const struct trace_value *value)
{
    const struct binding *binding = binding_of(value->name);

    if (binding->is_declined)
        replay.step.outcome = REPLAY_DECLINED;
    if (!binding->value && value->type->kind == TRACE_ADDRESS)
        replay.null_name = value->name->text;
    return binding->value;
}

uint64_t replay_evaluate(const struct trace_value *value)
{
    switch (value->form) {
    case TRACE_FORM_NUMBER:
        return value->number;
    case TRACE_FORM_CONSTANT:
        return (uint64_t)value->constant->value;
    case TRACE_FORM_NAME:
        return name_evaluate(value);
    case TRACE_FORM_SIZE:
        return binding_of(value->name)->block ? binding_of(value->name)->block->size - 1 : 0;
    case TRACE_FORM_OPERATION:
        return operation_evaluate(value);
    case TRACE_FORM_CAST:
        return trace_number_narrow(value->type, replay_evaluate(value->first));
    default:
        return 0;
    }
}

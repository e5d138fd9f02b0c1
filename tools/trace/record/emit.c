#include "record/emit.h"

#include <string.h>

struct trace_value *value_of_form(enum trace_form form)
{
    return VALUE(.form = form);
}

struct trace_value *value_from_number(uint64_t number)
{
    return VALUE(.form = TRACE_FORM_NUMBER, .number = number);
}

struct trace_value *value_from_name(const struct trace_name *name)
{
    return VALUE(.form = TRACE_FORM_NAME, .name = name, .type = name->type);
}

struct trace_value *value_from_text(const char *text)
{
    return trace_value_from_bytes(&recorder.arena, TRACE_FORM_TEXT, text, strlen(text));
}

struct trace_value *binding_from_name(const struct trace_name *name)
{
    return VALUE(.form = TRACE_FORM_BINDING, .name = name, .type = name->type);
}

struct trace_value *value_as_pointer(struct trace_value *value)
{
    return VALUE(.form = TRACE_FORM_CAST, .type = trace_cast_find("void *"), .first = value);
}

struct trace_value *value_add(struct trace_value *base, uint64_t count, struct trace_value *unit,
                              int64_t rest)
{
    struct trace_arena *arena = &recorder.arena;

    if (count > 0)
        base = trace_value_join(
            arena, base, '+',
            trace_value_join(arena, count > 1 ? value_from_number(count) : NULL, '*', unit));
    if (rest == 0 && base)
        return base;
    return trace_value_join(arena, base, rest < 0 ? '-' : '+',
                            value_from_number(rest < 0 && base ? -(uint64_t)rest : (uint64_t)rest));
}

void call_emit(struct trace_value *result, const char *name, struct trace_value *const *arguments)
{
    struct trace_statement statement = {TRACE_CALL, .call = trace_call_find(name),
                                        .result = result};

    memcpy(statement.arguments, arguments, statement.call->parameter_count * sizeof *arguments);
    statement_write(&statement);
}

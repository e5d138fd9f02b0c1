#include "replay/state.h"

#include "format/print.h"

#include <stdlib.h>

struct replay replay;

struct trace_reader *replay_reader(void)
{
    return replay.settings.reader;
}

struct trace_statement *replay_statement(void)
{
    return replay.step.statement;
}

trace_function backend_find(enum trace_library library, const char *symbol)
{
    const trace_function function = replay.settings.backend->find(library, symbol);

    if (!function)
        replay.step.outcome = REPLAY_DECLINED;
    return function;
}

void difference_pass_on(const struct replay_difference *difference)
{
    replay.totals.differences++;
    if (replay.settings.difference)
        replay.settings.difference(replay.settings.context, difference);
}

void difference_report(const char *subject, const char *expected, const char *actual)
{
    const struct trace_statement *statement = replay.step.statement;

    replay.step.difference_count++;
    difference_pass_on(&(struct replay_difference){statement->line, statement->call->name, subject,
                                                   expected, actual});
}

const char *value_spell(const struct trace_value *value)
{
    struct trace_text text = {0};

    trace_print_value(&text, value);

    const char *spelled = trace_copy(replay.arena, text.bytes, text.length);
    free(text.bytes);
    return spelled;
}

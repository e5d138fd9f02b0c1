#include "common/trace_file.h"

#include "common/command.h"

#include <stdio.h>

struct trace_reader *trace_open(const char *path)
{
    struct trace_reader *reader = trace_reader_open(path);

    if (!reader)
        command_fail_file("read", path);
    return reader;
}

int trace_close(struct trace_reader *reader)
{
    const char *error = trace_reader_error(reader);

    if (error)
        fprintf(stderr, "%s\n", error);
    trace_reader_close(reader);
    return error ? EXIT_BAD_INPUT : EXIT_FINE;
}

static void value_visit(struct trace_value *value,
                        void (*visit)(struct trace_value *value, void *data), void *data)
{
    if (!value)
        return;
    visit(value, data);
    for (struct trace_value *part = value->first; part; part = part->next)
        value_visit(part, visit, data);
    value_visit(value->second, visit, data);
}

void statement_visit(const struct trace_statement *statement,
                     void (*visit)(struct trace_value *value, void *data), void *data)
{
    if (statement->kind != TRACE_CALL)
        return;
    for (size_t i = 0; i < statement->call->parameter_count; i++)
        value_visit(statement->arguments[i], visit, data);
    value_visit(statement->result, visit, data);
}

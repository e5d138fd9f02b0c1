#include "minimize/outline.h"

#include "common/array.h"
#include "common/command.h"
#include "common/trace_file.h"
#include "format/writer.h"

#include <stdlib.h>

struct reading {
    struct outline *outline;
    size_t *definers; /* by name */
    size_t need_count, entry_capacity, need_capacity, definer_capacity;
};

static void use_note(struct trace_value *value, void *data)
{
    struct reading *reading = data;

    if (value->form != TRACE_FORM_NAME && value->form != TRACE_FORM_SIZE)
        return;
    ARRAY_REACH(reading->outline->needs, reading->need_capacity, reading->need_count);
    reading->outline->needs[reading->need_count++] = reading->definers[value->name->index];
}

static void definition_note(struct reading *reading, const struct trace_name *name)
{
    ARRAY_REACH(reading->definers, reading->definer_capacity, name->index);
    reading->definers[name->index] = reading->outline->count;
}

static void binding_note(struct trace_value *value, void *data)
{
    if (value->form == TRACE_FORM_BINDING)
        definition_note(data, value->name);
}

static struct trace_statement *numbered_read(struct trace_reader *reader)
{
    struct trace_statement *statement;

    do
        statement = trace_read(reader);
    while (statement && statement->kind == TRACE_REMARK);
    return statement;
}

bool outline_read(struct outline *outline, const char *path)
{
    struct trace_reader *reader = trace_open(path);
    struct reading reading = {.outline = outline};

    if (!reader)
        return false;
    for (const struct trace_statement *statement; (statement = numbered_read(reader));
         outline->count++) {
        const size_t first_need = reading.need_count;

        statement_visit(statement, use_note, &reading);
        statement_visit(statement, binding_note, &reading);
        if (statement->kind == TRACE_DATA)
            definition_note(&reading, statement->name);
        ARRAY_REACH(outline->entries, reading.entry_capacity, outline->count);
        outline->entries[outline->count] = (struct entry){statement->kind == TRACE_CALL, first_need,
                                                          reading.need_count - first_need};
    }
    free(reading.definers);
    return trace_close(reader) == EXIT_FINE;
}

void outline_free(struct outline *outline)
{
    free(outline->entries);
    free(outline->needs);
}

void outline_complete(const struct outline *outline, const struct selection *among, bool *flags)
{
    for (size_t i = among->count; i-- > 0;) {
        const struct entry *entry = &outline->entries[among->items[i]];

        for (size_t k = 0; flags[among->items[i]] && k < entry->need_count; k++)
            flags[outline->needs[entry->first_need + k]] = true;
    }
}

size_t outline_count_calls(const struct outline *outline, const struct selection *selection)
{
    size_t count = 0;

    for (size_t i = 0; i < selection->count; i++)
        count += outline->entries[selection->items[i]].is_call;
    return count;
}

static void statements_copy(const struct excerpt *excerpt, struct trace_reader *reader,
                            struct trace_writer *writer)
{
    const struct selection *wanted = excerpt->wanted;
    struct trace_statement *statement;

    if (excerpt->heading)
        trace_write(writer, &(struct trace_statement){.comment = excerpt->heading});
    for (size_t read = 0, written = 0;
         written < wanted->count && (statement = numbered_read(reader)); read++) {
        const size_t number = excerpt->held ? excerpt->held->items[read] : read;

        if (number != wanted->items[written])
            continue;
        statement->reports = NULL;
        if (excerpt->edit)
            excerpt->edit(statement, number, trace_reader_arena(reader), excerpt->data);
        trace_write(writer, statement);
        written++;
    }
}

bool excerpt_write(const struct excerpt *excerpt)
{
    struct trace_reader *reader = trace_open(excerpt->from);

    if (!reader)
        return false;

    struct trace_writer *writer = trace_writer_open(excerpt->to, true);
    if (writer)
        statements_copy(excerpt, reader, writer);

    const bool is_written = writer && trace_writer_close(writer);
    if (!is_written)
        command_fail_file("write", excerpt->to);
    return trace_close(reader) == EXIT_FINE && is_written;
}

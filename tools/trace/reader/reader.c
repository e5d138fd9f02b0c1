#include "reader/reader.h"

#include "reader/blocks.h"
#include "reader/lines.h"
#include "reader/scalars.h"
#include "reader/symbols.h"
#include "reader/values.h"

#include <inttypes.h>
#include <stdlib.h>

struct trace_reader *trace_reader_open(const char *path)
{
    struct trace_reader *reader = trace_needed(calloc(1, sizeof *reader));

    if (!lines_open(reader, path)) {
        free(reader);
        return NULL;
    }
    reader->path = trace_needed(strdup(path));
    return reader;
}

void trace_reader_close(struct trace_reader *reader)
{
    symbols_free(reader);
    lines_close(reader);
    trace_arena_free(&reader->arena);
    free(reader->data);
    free(reader->path);
    free(reader);
}

const char *trace_reader_path(const struct trace_reader *reader)
{
    return reader->path;
}

double trace_reader_progress(const struct trace_reader *reader)
{
    return reader->file_size ? (double)gzoffset(reader->file) / (double)reader->file_size : 0;
}

const char *trace_reader_error(const struct trace_reader *reader)
{
    return reader->error[0] ? reader->error : NULL;
}

void trace_reader_refuse(struct trace_reader *reader, uint32_t column, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reader_note_error(reader, reader->statement.line, column, format, arguments);
    va_end(arguments);
}

uint8_t *trace_reader_take_data(struct trace_reader *reader)
{
    uint8_t *data = reader->data;

    reader->data = NULL;
    return data;
}

struct trace_arena *trace_reader_arena(struct trace_reader *reader)
{
    return &reader->arena;
}

static void comment_take(struct trace_reader *reader)
{
    if (!line_is_over(reader))
        syntax_expect(reader, "the end of the line");
    reader->statement.comment = *reader->at ? reader->at : NULL;
}

static void version_parse(struct trace_reader *reader)
{
    static const char heading[] = "cuemu-trace";

    if (!reader->line || strncmp(reader->at, heading, strlen(heading)) != 0)
        syntax_fail(reader, NULL, "this is not a trace, which would start with '%s %d'", heading,
                    TRACE_VERSION);
    reader->at += strlen(heading);

    const char *start = (next_peek(reader), reader->at);
    const uint64_t version = number_parse(reader);
    if (version == 0 || version > TRACE_VERSION)
        syntax_fail(reader, start,
                    "the trace has format version %" PRIu64 ", and this cuemu reads up to version "
                    "%d%s",
                    version, TRACE_VERSION, version ? "; use a newer cuemu" : "");
    comment_take(reader);
    reader->has_version = true;
}

/* Goes to the next line, or to a comment above the heading or beside it. False at the end. */
static bool statement_find(struct trace_reader *reader)
{
    do {
        if (reader->has_version)
            return line_read(reader) != NULL;
        reader->line = line_read(reader);
        if (!reader->line || !line_is_over(reader))
            version_parse(reader);
    } while (!*reader->at);
    return true;
}

static void arguments_parse(struct trace_reader *reader, struct trace_statement *statement)
{
    const struct trace_call *call = statement->call;

    mark_require(reader, '(');
    for (size_t i = 0; i < call->parameter_count; i++) {
        const struct trace_field *parameter = &call->parameters[i];

        if (i > 0 && next_peek(reader) != ')' && !mark_accept(reader, ','))
            syntax_expect(reader, "',' or ')'");
        if (next_peek(reader) == ')')
            syntax_fail(reader, reader->at, "%s lacks argument %u of %u, '%s' (%s)", call->name,
                        (unsigned)i + 1, (unsigned)call->parameter_count, parameter->name,
                        parameter->type->name);
        statement->arguments[i] = value_parse(reader, parameter, parameter->type, false);
    }
    if (next_peek(reader) == ',' ||
        (call->parameter_count == 0 && *reader->at != ')' && *reader->at))
        syntax_fail(reader, reader->at, "%s takes %u argument%s", call->name,
                    (unsigned)call->parameter_count, call->parameter_count == 1 ? "" : "s");
    mark_require(reader, ')');
}

static void reports_parse(struct trace_reader *reader, struct trace_statement *statement)
{
    size_t count = 0;

    do {
        next_peek(reader);

        const struct word id = {reader->at,
                                strspn(reader->at, "abcdefghijklmnopqrstuvwxyz0123456789-")};
        if (id.length == 0 || id.length > TRACE_LONGEST_NAME)
            syntax_expect(reader, "the id of a finding");
        if (++count > TRACE_MOST_FINDING_IDS)
            syntax_fail(reader, id.start, "the line names more findings than the limit of %d",
                        TRACE_MOST_FINDING_IDS);
        trace_reports_add(&reader->arena, &statement->reports, word_text(reader, id));
        reader->at += id.length;
    } while (mark_accept(reader, ','));
}

static void call_parse(struct trace_reader *reader, struct word word)
{
    struct trace_statement *statement = &reader->statement;
    struct word named = {0};

    if (mark_accept(reader, '=')) {
        named = word;
        word = word_take(reader, "a call");
    }
    if (next_peek(reader) == '-' && reader->at[1] == '>')
        syntax_fail(reader, word.start, "a method is written as in C: IFoo_Method(%s, ...)",
                    word_text(reader, word));

    const struct symbol *symbol = symbol_find(reader, word);
    if (!symbol || !symbol->call)
        syntax_fail(reader, word.start, "there is no call named '%s'%s", word_text(reader, word),
                    symbol_suggest(reader, word, NULL));
    statement->kind = TRACE_CALL;
    statement->call = symbol->call;
    arguments_parse(reader, statement);

    const struct trace_field *result = statement->call->result;
    if (named.start) {
        statement->result = binding_create(reader, named, result->type);
    } else if (equals_accept(reader)) {
        if (result->type->kind == TRACE_VOID)
            syntax_fail(reader, reader->at - 2, "%s returns nothing", statement->call->name);
        statement->result = value_parse(reader, result, result->type, true);
    }
    if (word_accept(reader, "reports"))
        reports_parse(reader, statement);
    mark_accept(reader, ';');
    comment_take(reader);
}

static void data_parse(struct trace_reader *reader, bool is_text)
{
    struct trace_statement *statement = &reader->statement;

    statement->kind = TRACE_DATA;
    statement->is_text = is_text;
    statement->name = name_define(reader, word_take(reader, "a name"), &trace_data_type);
    comment_take(reader);
    if (statement->comment)
        statement->comment = trace_copy(&reader->arena, reader->at, strlen(reader->at));
    block_read(reader, statement);
}

static struct trace_statement *statement_read(struct trace_reader *reader)
{
    struct trace_statement *statement = &reader->statement;

    if (!statement_find(reader))
        return NULL;
    *statement = (struct trace_statement){.line = reader->line_number};
    if (line_is_over(reader)) {
        comment_take(reader);
    } else {
        const struct word word = word_take(reader, "a call, data or text");

        if ((word_is(word, "data") || word_is(word, "text")) && next_peek(reader) != '=')
            data_parse(reader, word_is(word, "text"));
        else
            call_parse(reader, word);
    }
    definitions_apply(reader);
    statement->last_line = reader->line_number;
    return statement;
}

struct trace_statement *trace_read(struct trace_reader *reader)
{
    if (reader->error[0])
        return NULL;
    if (setjmp(reader->escape))
        return NULL;
    trace_arena_reset(&reader->arena);
    free(trace_reader_take_data(reader));
    reader->object_type = NULL;
    return statement_read(reader);
}

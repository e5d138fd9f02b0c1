/* What the parts of the reader share. */
#pragma once

#include "base/hash.h"
#include "reader/reader.h"

#include <setjmp.h>
#include <zlib.h>

enum { ERROR_SIZE = 4096 + 512 };

/* A word with a meaning: one of the schema's, or a name of the trace's own. */
struct symbol {
    struct trace_name name; /* has no type until its first definition takes effect */
    uint64_t defined_at;
    const struct trace_call *call;
    const struct trace_constant *constant;
    const struct trace_guid *guid;
    UT_hash_handle hh;
    char text[];
};

struct trace_reader {
    char *path;
    gzFile file;
    uint64_t file_size, line_number;
    char *buffer, *unread, *filled;
    bool is_at_end, has_version;

    const char *line, *at;
    struct symbol *symbols;
    size_t name_count;
    struct trace_arena arena;
    struct trace_statement statement;
    struct definition *definitions;       /* of this statement; they take effect after it */
    const struct trace_type *object_type; /* that this statement's latest IID names */
    unsigned depth, operations;
    uint8_t *data;

    jmp_buf escape;
    char error[ERROR_SIZE];
};

/* ---- lines.c ---- */

/* Gives the next line, with no line end and no spaces at its end. NULL at the end of the file. */
char *line_read(struct trace_reader *reader);
_Noreturn void syntax_fail(struct trace_reader *reader, const char *where, const char *format, ...)
    PRINTF_LIKE(3);

/* ---- words.c ---- */

struct word {
    const char *start;
    size_t length;
};

/* Passes spaces, and returns the next character. */
static inline char next_peek(struct trace_reader *reader)
{
    while (*reader->at == ' ' || *reader->at == '\t')
        reader->at++;
    return *reader->at;
}

static inline bool mark_accept(struct trace_reader *reader, char mark)
{
    const bool is_there = next_peek(reader) == mark;

    reader->at += is_there;
    return is_there;
}

/* Fails with "expected WANTED, not ...". */
_Noreturn void syntax_expect(struct trace_reader *reader, const char *wanted);
void mark_require(struct trace_reader *reader, char mark);
bool equals_accept(struct trace_reader *reader);
/* Whether only a comment is left. */
bool line_is_over(struct trace_reader *reader);

/* Its length is 0 if no word comes next. */
struct word word_peek(struct trace_reader *reader);
struct word word_take(struct trace_reader *reader, const char *wanted);
bool word_is(struct word word, const char *text);
bool word_accept(struct trace_reader *reader, const char *text);
const char *word_text(struct trace_reader *reader, struct word word);

/* NULL if the word has no meaning yet. */
const struct symbol *symbol_find(struct trace_reader *reader, struct word word);
/* "; did you mean ...?" among the calls if `type` is NULL, or else among what suits the type. */
const char *symbol_suggest(struct trace_reader *reader, struct word word,
                           const struct trace_type *type);
const struct trace_name *name_define(struct trace_reader *reader, struct word word,
                                     const struct trace_type *type);
void definitions_apply(struct trace_reader *reader);

/* ---- scalars.c ---- */

struct trace_value *value_start(struct trace_reader *reader, enum trace_form form);
void nesting_enter(struct trace_reader *reader);
uint64_t number_parse(struct trace_reader *reader);
int digit_value(char character);
/* A number, handle or pointer, as an expression. */
struct trace_value *integer_parse(struct trace_reader *reader, const struct trace_type *type,
                                  bool is_output);
bool real_is_next(struct trace_reader *reader);
struct trace_value *real_parse(struct trace_reader *reader);
/* "text" or x"hex"; NULL if neither comes next. */
struct trace_value *quoted_parse(struct trace_reader *reader);

/* ---- values.c ---- */

struct trace_value *value_parse(struct trace_reader *reader, const struct trace_field *field,
                                const struct trace_type *type, bool is_output);
struct trace_value *binding_create(struct trace_reader *reader, struct word word,
                                   const struct trace_type *type);

/* ---- blocks.c ---- */

/* Reads the lines of a block, up to its `end`, into the statement. */
void block_read(struct trace_reader *reader, struct trace_statement *statement);

/* The marks and words of a line. */
#pragma once

#include "reader/state.h"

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

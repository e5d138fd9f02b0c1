#include "reader/words.h"

#include <string.h>

bool line_is_over(struct trace_reader *reader)
{
    const char next = next_peek(reader);

    return !next || next == '#' || (next == '/' && reader->at[1] == '/');
}

void syntax_expect(struct trace_reader *reader, const char *wanted)
{
    const struct word word = word_peek(reader);
    const unsigned char next = (unsigned char)*reader->at;

    if (line_is_over(reader))
        syntax_fail(reader, reader->at, "expected %s before the end of the line", wanted);
    /* What pasting from a web page or a word processor brings along. */
    if (strncmp(reader->at, "\xc2\xa0", 2) == 0)
        syntax_fail(reader, reader->at, "this is a no-break space; type a plain one");
    if (strncmp(reader->at, "\xe2\x80\x9c", 3) == 0)
        syntax_fail(reader, reader->at, "this is a curly quote; type a straight one");
    if (next < ' ' || next > '~')
        syntax_fail(reader, reader->at, "expected %s, not the byte 0x%02x", wanted, next);
    syntax_fail(reader, reader->at, "expected %s, not '%.*s'", wanted, (int)max_u64(word.length, 1),
                reader->at);
}

void mark_require(struct trace_reader *reader, char mark)
{
    if (!mark_accept(reader, mark))
        syntax_expect(reader, (const char[]){'\'', mark, '\'', '\0'});
}

bool equals_accept(struct trace_reader *reader)
{
    const bool is_there = next_peek(reader) == '=' && reader->at[1] == '=';

    reader->at += is_there ? 2 : 0;
    return is_there;
}

static bool is_letter(char character)
{
    return (unsigned)((character | 0x20) - 'a') < 26 || character == '_';
}

struct word word_peek(struct trace_reader *reader)
{
    const bool is_word = is_letter(next_peek(reader));
    const char *end = reader->at;

    while (is_word && (is_letter(*end) || (unsigned)(*end - '0') < 10))
        end++;
    if (end - reader->at > TRACE_LONGEST_NAME)
        syntax_fail(reader, reader->at, "the name is longer than the limit of %d characters",
                    TRACE_LONGEST_NAME);
    return (struct word){reader->at, (size_t)(end - reader->at)};
}

struct word word_take(struct trace_reader *reader, const char *wanted)
{
    const struct word word = word_peek(reader);

    if (word.length == 0)
        syntax_expect(reader, wanted);
    reader->at += word.length;
    return word;
}

bool word_is(struct word word, const char *text)
{
    return *word.start == *text && strncmp(word.start, text, word.length) == 0 &&
           !text[word.length];
}

bool word_accept(struct trace_reader *reader, const char *text)
{
    if (next_peek(reader) != *text || !word_is(word_peek(reader), text))
        return false;
    reader->at += strlen(text);
    return true;
}

const char *word_text(struct trace_reader *reader, struct word word)
{
    return trace_copy(&reader->arena, word.start, word.length);
}

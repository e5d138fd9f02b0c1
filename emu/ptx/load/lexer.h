/* Splits PTX into tokens. A lexer may be copied to look ahead. Errors give up on its arena. */
#pragma once

#include "ptx/code/bits.h"
#include "ptx/load/arena.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_DIRECTIVE, /* also a modifier or selector; the text leaves out the dot */
    TOKEN_NUMBER,
    TOKEN_STRING, /* the text leaves out the quotes */
    TOKEN_PUNCTUATION,
};

struct token {
    const char *text;
    u32 length, line;
    enum token_kind kind;
};

/* For "%.*s". */
#define TOKEN_TEXT(token) (int)min_u64((token).length, 200), (token).text

struct lexer {
    struct arena *arena;
    const char *next;
    u32 line;
    struct token token; /* the next one to be taken */
};

static inline bool token_is(const struct token *token, const char *text)
{
    return token->text[0] == text[0] && strncmp(token->text, text, token->length) == 0 &&
           text[token->length] == '\0';
}

static inline bool lexer_sees(const struct lexer *lexer, char punctuation)
{
    return lexer->token.kind == TOKEN_PUNCTUATION && lexer->token.text[0] == punctuation;
}

void lexer_start(struct lexer *lexer, struct arena *arena, const char *text, u32 line);
struct token lexer_take(struct lexer *lexer);
bool lexer_accept(struct lexer *lexer, char punctuation);
bool lexer_accept_directive(struct lexer *lexer, const char *name);
void lexer_expect(struct lexer *lexer, char punctuation);
struct token lexer_expect_name(struct lexer *lexer);

/* From an opening brace to just past its partner, without reading the tokens between. Returns where
 * the partner ends. */
const char *lexer_skip_braces(struct lexer *lexer);
void lexer_skip_statement(struct lexer *lexer);
void lexer_skip_line(struct lexer *lexer, u32 line);

_Noreturn void lexer_fail_at(const struct lexer *lexer, u32 line, const char *format, ...)
    PRINTF_LIKE(3);
_Noreturn void lexer_fail_expected(const struct lexer *lexer, const char *expected);

/* Splits HLSL into words, strings and single marks. */
#pragma once

#include "base/util.h"

struct lexeme {
    const char *start;
    size_t length; /* 0 at the end */
};

struct lexer {
    const char *at, *end;
};

/* Stops at a NUL, and passes over a byte order mark. */
struct lexer lexer_open(const char *text, size_t size);
/* Comments and continued lines are white space. The end of a line is the lexeme "\n". */
struct lexeme lexer_next(struct lexer *lexer);
/* What is left of this line, which it passes over. */
struct lexer lexer_take_line(struct lexer *lexer);

bool lexeme_is(struct lexeme lexeme, const char *text);

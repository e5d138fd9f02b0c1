/* Literals and constant expressions. */
#pragma once

#include "ptx/load/lexer.h"

struct number {
    enum { LITERAL_INTEGER, LITERAL_F32, LITERAL_F64 } kind;
    u64 bits;
};

struct number lexer_number(struct lexer *lexer);
s64 lexer_integer(struct lexer *lexer);
u32 lexer_count(struct lexer *lexer, const char *what, u32 limit);

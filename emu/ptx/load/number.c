#include "ptx/load/number.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>

enum { MAX_NESTING = 64 };

static f64 read_decimal(const struct lexer *lexer, const char *text, char **end)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    if (!plain)
        arena_give_up(lexer->arena, fail_no_memory());

    const f64 number = strtod_l(text, end, plain);

    freelocale(plain);
    return number;
}

static bool has_point_or_exponent(const struct token *token)
{
    for (u32 i = 0; i < token->length; i++) {
        if (token->text[i] == '.' || (token->text[i] | 0x20) == 'e')
            return true;
    }
    return false;
}

static struct number read_literal(struct lexer *lexer)
{
    if (lexer->token.kind != TOKEN_NUMBER)
        lexer_fail_expected(lexer, "a number");

    const struct token token = lexer_take(lexer);
    const int prefix = token.text[0] == '0' && token.length > 2 ? token.text[1] | 0x20 : 0;
    struct number number = {LITERAL_INTEGER, 0};
    bool is_valid = true;
    char *end;

    if (prefix == 'f' || prefix == 'd') {
        number.kind = prefix == 'f' ? LITERAL_F32 : LITERAL_F64;
        number.bits = strtoull(token.text + 2, &end, 16);
        is_valid = token.length == (prefix == 'f' ? 10 : 18);
    } else if (prefix != 'x' && has_point_or_exponent(&token)) {
        number = (struct number){LITERAL_F64, bits_from_f64(read_decimal(lexer, token.text, &end))};
    } else {
        errno = 0;
        number.bits =
            prefix == 'b' ? strtoull(token.text + 2, &end, 2) : strtoull(token.text, &end, 0);
        is_valid = errno == 0;
        end += *end == 'U';
    }
    if (!is_valid || end != token.text + token.length)
        lexer_fail_at(lexer, token.line, "'%.*s' is not a valid number", TOKEN_TEXT(token));
    return number;
}

static u64 integer_of(const struct lexer *lexer, struct number number)
{
    if (number.kind != LITERAL_INTEGER)
        lexer_fail_at(lexer, lexer->token.line, "expected an integer, but found a float");
    return number.bits;
}

static struct number read_expression(struct lexer *lexer, int weakest, unsigned depth);

static struct number read_term(struct lexer *lexer, unsigned depth)
{
    struct number number = {LITERAL_INTEGER, 32};

    if (depth > MAX_NESTING)
        lexer_fail_at(lexer, lexer->token.line, "an expression nests more than %d deep",
                      MAX_NESTING);
    if (lexer_accept(lexer, '(')) {
        number = read_expression(lexer, 1, depth + 1);
        lexer_expect(lexer, ')');
    } else if (lexer_accept(lexer, '+')) {
        number = read_term(lexer, depth + 1);
    } else if (lexer_accept(lexer, '-')) {
        number = read_term(lexer, depth + 1);
        if (number.kind == LITERAL_INTEGER)
            number.bits = -number.bits;
        else
            number.bits ^= number.kind == LITERAL_F32 ? F32_SIGN : F64_SIGN;
    } else if (lexer_accept(lexer, '~')) {
        number.bits = ~integer_of(lexer, read_term(lexer, depth + 1));
    } else if (lexer_accept(lexer, '!')) {
        number.bits = !integer_of(lexer, read_term(lexer, depth + 1));
    } else if (token_is(&lexer->token, "WARP_SZ")) {
        lexer_take(lexer);
    } else {
        number = read_literal(lexer);
    }
    return number;
}

/* How tightly the next token binds as a binary operator, or 0. */
static int binding(const struct lexer *lexer)
{
    static const char *const levels[] = {"|", "^", "&", "<>", "+-", "*/%"};
    const char *text = lexer->token.text;

    if (lexer->token.kind != TOKEN_PUNCTUATION || strchr(",;]}", *text))
        return 0;
    if (strchr("<>", *text) && text[1] != text[0])
        return 0;
    for (int level = 0; level < (int)ARRAY_SIZE(levels); level++) {
        if (strchr(levels[level], *text))
            return level + 1;
    }
    return 0;
}

static u64 calculate(const struct lexer *lexer, char operation, u64 a, u64 b)
{
    switch (operation) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return a << (b & 63);
    case '>':
        return (u64)((s64)a >> (b & 63));
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        if (b == 0)
            lexer_fail_at(lexer, lexer->token.line, "a constant expression divides by zero");
        if (operation == '%')
            return a % b;
        return (s64)b == -1 ? -a : (u64)((s64)a / (s64)b);
    }
}

static struct number read_expression(struct lexer *lexer, int weakest, unsigned depth)
{
    struct number left = read_term(lexer, depth);

    for (int level = binding(lexer); level >= weakest; level = binding(lexer)) {
        const char operation = lexer_take(lexer).text[0];

        if (operation == '<' || operation == '>')
            lexer_take(lexer);

        const u64 right = integer_of(lexer, read_expression(lexer, level + 1, depth + 1));

        left.bits = calculate(lexer, operation, integer_of(lexer, left), right);
    }
    return left;
}

struct number lexer_number(struct lexer *lexer)
{
    return read_expression(lexer, 1, 0);
}

s64 lexer_integer(struct lexer *lexer)
{
    return (s64)integer_of(lexer, lexer_number(lexer));
}

u32 lexer_count(struct lexer *lexer, const char *what, u32 limit)
{
    const u32 line = lexer->token.line;
    const s64 count = lexer_integer(lexer);

    if (count < 0 || count > limit)
        lexer_fail_at(lexer, line, "%s is %lld, outside 0 to %u", what, (long long)count, limit);
    return (u32)count;
}

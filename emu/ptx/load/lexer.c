#include "ptx/load/lexer.h"

void lexer_fail_at(const struct lexer *lexer, u32 line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    arena_give_up(lexer->arena, fail(STATUS_INVALID_PTX, "PTX line %u: %s", line, reason_get()));
}

void lexer_fail_expected(const struct lexer *lexer, const char *expected)
{
    const struct token *token = &lexer->token;

    if (token->kind == TOKEN_END)
        lexer_fail_at(lexer, token->line, "expected %s, but the text ends", expected);
    lexer_fail_at(lexer, token->line, "expected %s, but found '%s%.*s'", expected,
                  token->kind == TOKEN_DIRECTIVE ? "." : "", TOKEN_TEXT(*token));
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

static const char *skip_name(const char *text)
{
    while (is_name_character(*text))
        text++;
    return text;
}

static bool skip_comment(struct lexer *lexer)
{
    const char *text = lexer->next;

    if (text[0] != '/' || (text[1] != '/' && text[1] != '*'))
        return false;
    if (text[1] == '/') {
        lexer->next = strchrnul(text, '\n');
        return true;
    }

    const char *end = strstr(text + 2, "*/");

    if (!end)
        lexer_fail_at(lexer, lexer->line, "a comment is never closed");
    for (; text < end; text++)
        lexer->line += *text == '\n';
    lexer->next = end + 2;
    return true;
}

static void skip_blanks(struct lexer *lexer)
{
    do {
        const char *text = lexer->next;

        for (; *text == ' ' || (*text >= '\t' && *text <= '\r'); text++)
            lexer->line += *text == '\n';
        lexer->next = text;
    } while (skip_comment(lexer));
}

static const char *closing_quote(const struct lexer *lexer, const char *text)
{
    for (; *text != '"'; text++) {
        if (*text == '\0' || *text == '\n')
            lexer_fail_at(lexer, lexer->line, "a string is never closed");
        if (text[0] == '\\' && (text[1] == '"' || text[1] == '\\'))
            text++;
    }
    return text;
}

static const char *skip_number(const char *text)
{
    const bool is_decimal = text[0] != '0' || !text[1] || !strchr("xXfFdD", text[1]);

    text = skip_name(text);
    if (is_decimal && *text == '.')
        text = skip_name(text + 1);
    if (is_decimal && (text[-1] | 0x20) == 'e' && (*text == '+' || *text == '-'))
        text = skip_name(text + 1);
    return text;
}

static void scan(struct lexer *lexer)
{
    skip_blanks(lexer);

    const char *start = lexer->next, *end = start + 1;
    enum token_kind kind = TOKEN_PUNCTUATION;

    if (is_digit(*start)) {
        kind = TOKEN_NUMBER;
        end = skip_number(start);
    } else if (is_name_character(*start) || (*start == '%' && is_name_character(*end))) {
        kind = TOKEN_NAME;
        end = skip_name(end);
    } else if (*start == '.' && is_name_character(*end)) {
        kind = TOKEN_DIRECTIVE;
        end = skip_name(++start);
        while (end[0] == ':' && end[1] == ':')
            end = skip_name(end + 2);
    } else if (*start == '"') {
        kind = TOKEN_STRING;
        end = closing_quote(lexer, ++start);
    } else if (*start == '\0') {
        kind = TOKEN_END;
        end = start;
    } else if (*start < ' ' || *start > '~') {
        lexer_fail_at(lexer, lexer->line, "byte 0x%02x cannot appear in PTX", (uint8_t)*start);
    }
    lexer->token = (struct token){start, (u32)(end - start), lexer->line, kind};
    lexer->next = end + (kind == TOKEN_STRING);
}

void lexer_start(struct lexer *lexer, struct arena *arena, const char *text, u32 line)
{
    *lexer = (struct lexer){.arena = arena, .next = text, .line = line};
    scan(lexer);
}

struct token lexer_take(struct lexer *lexer)
{
    const struct token token = lexer->token;

    scan(lexer);
    return token;
}

bool lexer_accept(struct lexer *lexer, char punctuation)
{
    if (!lexer_sees(lexer, punctuation))
        return false;
    scan(lexer);
    return true;
}

bool lexer_accept_directive(struct lexer *lexer, const char *name)
{
    if (lexer->token.kind != TOKEN_DIRECTIVE || !token_is(&lexer->token, name))
        return false;
    scan(lexer);
    return true;
}

void lexer_expect(struct lexer *lexer, char punctuation)
{
    if (!lexer_accept(lexer, punctuation))
        lexer_fail_expected(lexer, (const char[]){'\'', punctuation, '\'', '\0'});
}

struct token lexer_expect_name(struct lexer *lexer)
{
    if (lexer->token.kind != TOKEN_NAME)
        lexer_fail_expected(lexer, "a name");
    return lexer_take(lexer);
}

const char *lexer_skip_braces(struct lexer *lexer)
{
    static const bool matters[256] = {
        ['\0'] = true, ['\n'] = true, ['{'] = true, ['}'] = true, ['/'] = true, ['"'] = true};

    if (!lexer_sees(lexer, '{'))
        lexer_fail_expected(lexer, "'{'");
    for (size_t depth = 1; depth > 0;) {
        const char *text = lexer->next;

        while (!matters[(uint8_t)*text])
            text++;
        lexer->next = text;
        if (*text == '\0')
            lexer_fail_at(lexer, lexer->token.line, "a '{' is never closed");
        if (skip_comment(lexer))
            continue;
        lexer->line += *text == '\n';
        depth += *text == '{';
        depth -= *text == '}';
        lexer->next = (*text == '"' ? closing_quote(lexer, text + 1) : text) + 1;
    }

    const char *end = lexer->next;

    scan(lexer);
    return end;
}

void lexer_skip_statement(struct lexer *lexer)
{
    while (!lexer_accept(lexer, ';')) {
        if (lexer->token.kind == TOKEN_END)
            lexer_fail_expected(lexer, "';'");
        scan(lexer);
    }
}

void lexer_skip_line(struct lexer *lexer, u32 line)
{
    while (lexer->token.kind != TOKEN_END && lexer->token.line == line)
        scan(lexer);
}

#include "hlsl/lexer.h"

#include <ctype.h>
#include <string.h>

static bool lexer_skip(struct lexer *lexer, const char *text)
{
    const size_t length = strlen(text);
    const bool is_there =
        length <= (size_t)(lexer->end - lexer->at) && memcmp(lexer->at, text, length) == 0;

    lexer->at += is_there ? length : 0;
    return is_there;
}

struct lexer lexer_open(const char *text, size_t size)
{
    struct lexer lexer = {text, text + strnlen(text, size)};

    lexer_skip(&lexer, "\xef\xbb\xbf");
    return lexer;
}

static bool lexer_skip_splice(struct lexer *lexer)
{
    return lexer_skip(lexer, "\\\n") || lexer_skip(lexer, "\\\r\n");
}

static void lexer_skip_space(struct lexer *lexer)
{
    while (lexer->at < lexer->end) {
        if (lexer_skip(lexer, "//")) {
            while (lexer->at < lexer->end && *lexer->at != '\n')
                lexer->at += !lexer_skip_splice(lexer);
        } else if (lexer_skip(lexer, "/*")) {
            while (lexer->at < lexer->end && !lexer_skip(lexer, "*/"))
                lexer->at++;
        } else if (*lexer->at != '\n' && isspace((unsigned char)*lexer->at)) {
            lexer->at++;
        } else if (!lexer_skip_splice(lexer)) {
            return;
        }
    }
}

struct lexeme lexer_next(struct lexer *lexer)
{
    lexer_skip_space(lexer);

    const char *start = lexer->at;
    if (lexer_skip(lexer, "\"")) {
        while (lexer->at < lexer->end && *lexer->at != '\n' && !lexer_skip(lexer, "\""))
            lexer->at += !lexer_skip(lexer, "\\\\") && !lexer_skip(lexer, "\\\"");
    } else {
        while (lexer->at < lexer->end && (isalnum((unsigned char)*lexer->at) || *lexer->at == '_'))
            lexer->at++;
        lexer->at += lexer->at == start && start < lexer->end;
    }
    return (struct lexeme){start, (size_t)(lexer->at - start)};
}

struct lexer lexer_take_line(struct lexer *lexer)
{
    const char *start = lexer->at;
    struct lexeme lexeme;

    do
        lexeme = lexer_next(lexer);
    while (lexeme.length && !lexeme_is(lexeme, "\n"));
    return (struct lexer){start, lexeme.start};
}

bool lexeme_is(struct lexeme lexeme, const char *text)
{
    return strnlen(text, lexeme.length + 1) == lexeme.length &&
           memcmp(lexeme.start, text, lexeme.length) == 0;
}

#include "ptx/lower/survey.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/names.h"

enum { MAX_SCOPE_DEPTH = 256 };

static void note_taken_address(struct body *body, const struct token *token)
{
    const struct function *function = body->routine->function;
    const u32 count =
        function->is_kernel ? 0 : function->parameters.count + function->results.count;

    program_spend(body->program, count);
    for (u32 i = 0; i < count; i++) {
        const struct token *name =
            i < function->parameters.count
                ? &function->parameters.items[i].name
                : &function->results.items[i - function->parameters.count].name;

        if (name->length == token->length && memcmp(name->text, token->text, token->length) == 0)
            body->is_address_taken[i] = true;
    }
}

void body_survey(struct body *body)
{
    struct lexer lexer = body->lexer;
    struct scope *scope = body->scope;
    bool in_instruction = false, in_move = false;
    u32 depth = 0;

    do {
        const struct token token = lexer_take(&lexer);
        const char mark = (char)(token.kind == TOKEN_PUNCTUATION ? token.text[0] : '\0');

        if (token.kind == TOKEN_END || depth > MAX_SCOPE_DEPTH)
            lexer_fail_at(&lexer, token.line, "braces do not match, or nest more than %d deep",
                          MAX_SCOPE_DEPTH);
        if (token.kind == TOKEN_DIRECTIVE &&
            (token_is(&token, "loc") || token_is(&token, "file"))) {
            lexer_skip_line(&lexer, token.line);
        } else if (token.kind == TOKEN_NAME && lexer_accept(&lexer, ':')) {
            struct name *label = name_declare(body, scope, &token, NAME_LABEL);

            label->offset = new_label(body);
            body->unplaced_labels++;
            if (lexer_accept_directive(&lexer, "branchtargets"))
                label->targets = lexer.token.text;
        } else if (token.kind == TOKEN_NAME) {
            if (in_move)
                note_taken_address(body, &token);
            in_move |= !in_instruction && (token_is(&token, "mov") || token_is(&token, "cvta"));
            in_instruction = true;
        } else if (mark == '@') {
            lexer_accept(&lexer, '!');
            lexer_take(&lexer);
        } else if (mark == ';') {
            in_instruction = in_move = false;
        } else if (mark == '{' && !in_instruction) {
            *APPEND(lexer.arena, body->scopes) = NEW(lexer.arena, struct scope);
            body->scopes.items[body->scopes.count - 1]->outer = scope;
            scope = body->scopes.items[body->scopes.count - 1];
            depth++;
        } else if (mark == '}' && !in_instruction) {
            scope = scope->outer;
            depth--;
        }
    } while (depth > 0);
}

#include "ptx/lower/statement.h"

#include "ptx/lower/function.h"
#include "ptx/lower/location.h"
#include "ptx/lower/mnemonic.h"
#include "ptx/lower/names.h"
#include "ptx/lower/survey.h"

static void lower_instruction(struct body *body)
{
    modifiers_read(body);

    const struct mnemonic *mnemonic = mnemonic_find(body);

    operands_parse(body);
    mnemonic->lower(body, mnemonic->variant);
    modifiers_check_all_taken(body);
    if (body->used_operands < body->operand_count)
        reject(body, "has too many operands");
}

/* A guard becomes a branch around its instruction. */
static void lower_guarded_instruction(struct body *body)
{
    const bool is_inverted = lexer_accept(&body->lexer, '!');
    const struct token token = lexer_expect_name(&body->lexer);
    const struct name *guard = name_find(body, &token);
    const u32 after = new_label(body);

    if (!guard || guard->kind != NAME_REGISTER || guard->type.kind != TYPE_PREDICATE)
        lexer_fail_at(&body->lexer, token.line, "'%.*s' is not a predicate register",
                      TOKEN_TEXT(token));
    emit_branch(body, guard->first, !is_inverted, after);
    body->mnemonic = lexer_expect_name(&body->lexer);
    lower_instruction(body);
    emit_label(body, after);
}

static void read_prototype(struct body *body, struct name *name)
{
    name->function = NEW(body->program->arena, struct function);
    parameters_read(&body->lexer, &name->function->results);
    lexer_expect_name(&body->lexer);
    parameters_read(&body->lexer, &name->function->parameters);
}

/* Whatever else it names, a label is also placed, so that a jump to it is always safe. */
static void lower_label(struct body *body, const struct token *token)
{
    struct lexer *lexer = &body->lexer;
    struct name *name;

    HASH_FIND(hh, body->scope->names, token->text, token->length, name);
    if (!name || name->kind != NAME_LABEL || name->token.text != token->text)
        lexer_fail_at(lexer, token->line, "label '%.*s' is out of place", TOKEN_TEXT(*token));
    body->unplaced_labels--;
    emit_label(body, (u32)name->offset);
    if (lexer_accept_directive(lexer, "callprototype"))
        read_prototype(body, name);
    else if (!lexer_accept_directive(lexer, "calltargets") &&
             !lexer_accept_directive(lexer, "branchtargets"))
        return;
    lexer_skip_statement(lexer);
}

static void lower_directive(struct body *body)
{
    struct lexer *lexer = &body->lexer;
    struct declaration declaration;

    if (lexer_accept_directive(lexer, "loc")) {
        location_read(body, body->line.ptx_line);
    } else if (lexer_accept_directive(lexer, "file")) {
        lexer_skip_line(lexer, body->line.ptx_line);
    } else if (lexer_accept_directive(lexer, "pragma")) {
        lexer_skip_statement(lexer);
    } else if (declaration_start(lexer, &declaration)) {
        do {
            declaration_name(lexer, &declaration);
            declare(body, &declaration);
        } while (lexer_accept(lexer, ','));
        lexer_expect(lexer, ';');
    } else {
        lexer_fail_expected(lexer, "an instruction or a declaration");
    }
}

static void lower_statement(struct body *body)
{
    struct lexer *lexer = &body->lexer;

    body->line.ptx_line = lexer->token.line;
    body->modifier_count = body->taken_modifiers = 0;
    if (lexer->token.kind == TOKEN_NAME) {
        body->mnemonic = lexer_take(lexer);
        if (lexer_accept(lexer, ':'))
            lower_label(body, &body->mnemonic);
        else
            lower_instruction(body);
    } else if (lexer_accept(lexer, '@')) {
        lower_guarded_instruction(body);
    } else if (lexer_sees(lexer, '{')) {
        if (body->opened_scopes == body->scopes.count)
            lexer_fail_expected(lexer, "an instruction");
        body->scope = body->scopes.items[body->opened_scopes++];
        lexer_take(lexer);
    } else if (lexer_accept(lexer, '}')) {
        body->scope = body->scope->outer;
    } else if (!lexer_accept(lexer, ';')) {
        lower_directive(body);
    }
}

void routine_lower(struct program *program, struct routine *routine)
{
    const struct function *function = routine->function;
    struct scope parameters = {0};
    struct body body = {
        .program = program,
        .routine = routine,
        .scope = &parameters,
        .line.ptx_line = function->body_line,
        .mnemonic = {function->name, (u32)strlen(function->name), function->body_line, TOKEN_NAME},
        .is_address_taken =
            NEW_ARRAY(program->arena, bool, function->parameters.count + function->results.count),
    };

    if (!program->globals) {
        program->globals = NEW(program->arena, struct scope);
        program->operand_items = NEW_ARRAY(program->arena, struct operand, MAX_ITEMS);
    }
    lexer_start(&body.lexer, program->arena, function->body, function->body_line);
    body_survey(&body);
    function_begin(&body);
    do {
        lower_statement(&body);
    } while (body.scope != &parameters);
    if (body.unplaced_labels)
        lexer_fail_at(&body.lexer, function->body_line,
                      "'%s' has a label in the middle of a statement", function->name);
    function_end(&body);
}

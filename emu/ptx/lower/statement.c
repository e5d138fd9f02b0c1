/* Statements, scopes and the modifiers of an instruction. */
#include "ptx/lower/body.h"

#include <stdio.h>

enum { MAX_SCOPE_DEPTH = 256 };

void reject(const struct body *body, const char *format, ...)
{
    char name[160];
    size_t length = (size_t)snprintf(name, sizeof name, "%.*s",
                                     (int)min_u64(body->mnemonic.length, 64), body->mnemonic.text);
    va_list arguments;

    for (u32 i = 0; i < body->modifier_count && length < sizeof name; i++)
        length += (size_t)snprintf(name + length, sizeof name - length, ".%.*s",
                                   TOKEN_TEXT(body->modifiers[i]));
    va_start(arguments, format);
    reason_set_list(format, arguments);
    va_end(arguments);
    lexer_fail_at(&body->lexer, body->line.ptx_line, "'%s' %s", name, reason_get());
}

static bool is_taken(const struct body *body, u32 modifier)
{
    return body->taken_modifiers >> modifier & 1;
}

static int index_among(const struct token *token, const char *choices)
{
    for (int index = 0;; index++) {
        const char *end = choices;

        while (*end > ' ')
            end++;
        if ((size_t)(end - choices) == token->length &&
            memcmp(choices, token->text, token->length) == 0)
            return index;
        if (!*end)
            return -1;
        choices = end + 1;
    }
}

int take_any(struct body *body, const char *choices)
{
    for (u32 i = 0; i < body->modifier_count; i++) {
        const int index = is_taken(body, i) ? -1 : index_among(&body->modifiers[i], choices);

        if (index >= 0) {
            body->taken_modifiers |= 1U << i;
            return index;
        }
    }
    return -1;
}

bool take(struct body *body, const char *modifier)
{
    return take_any(body, modifier) >= 0;
}

unsigned take_one(struct body *body, const char *choices)
{
    const int index = take_any(body, choices);

    if (index < 0)
        reject(body, "is not supported: it needs one of these modifiers: %s", choices);
    return (unsigned)index;
}

void take_all(struct body *body, const char *choices)
{
    while (take_any(body, choices) >= 0) {
    }
}

struct type take_type(struct body *body, unsigned kinds)
{
    struct type type;

    for (u32 i = 0; i < body->modifier_count; i++) {
        if (is_taken(body, i) || !type_from_token(&body->modifiers[i], &type))
            continue;
        if (type.kind & ~kinds)
            reject(body, "is not supported with type .%.*s", TOKEN_TEXT(body->modifiers[i]));
        body->taken_modifiers |= 1U << i;
        return type;
    }
    reject(body, "is not supported: it lacks a known type");
}

enum space take_space(struct body *body)
{
    enum space space;

    for (u32 i = 0; i < body->modifier_count; i++) {
        if (space_from_token(&body->modifiers[i], &space) && space != SPACE_REGISTER) {
            body->taken_modifiers |= 1U << i;
            return space;
        }
    }
    return SPACE_GENERIC;
}

u32 take_vector_length(struct body *body)
{
    return 1U << (take_any(body, "v2 v4") + 1);
}

const struct operand *operand_at(struct body *body, u32 index)
{
    if (index >= body->operand_count)
        reject(body, "has too few operands");
    body->used_operands = (u32)max_u64(body->used_operands, index + 1);
    return &body->operands[index];
}

static const struct mnemonic *find_mnemonic(const struct body *body)
{
    static const struct mnemonic *const families[] = {
        arithmetic_mnemonics, memory_mnemonics,     conversion_mnemonics, bit_mnemonics,
        float_mnemonics,      comparison_mnemonics, control_mnemonics,    call_mnemonics,
        warp_mnemonics,       image_mnemonics,      video_mnemonics};
    bool has_float_type = false;
    struct type type;

    if (body->modifier_count && type_from_token(&body->modifiers[body->modifier_count - 1], &type))
        has_float_type = type.kind & TYPES_FLOAT;
    /* The first family is for integers, and shares its mnemonics with the floats. */
    for (size_t i = has_float_type; i < ARRAY_SIZE(families); i++) {
        for (const struct mnemonic *row = families[i]; row->name; row++) {
            if (token_is(&body->mnemonic, row->name))
                return row;
        }
    }
    reject(body, "is not a supported instruction");
}

static void lower_instruction(struct body *body)
{
    while (body->lexer.token.kind == TOKEN_DIRECTIVE) {
        if (body->modifier_count == MAX_MODIFIERS)
            reject(body, "has too many modifiers");
        body->modifiers[body->modifier_count++] = lexer_take(&body->lexer);
    }

    const struct mnemonic *mnemonic = find_mnemonic(body);

    operands_parse(body);
    mnemonic->lower(body, mnemonic->variant);
    for (u32 i = 0; i < body->modifier_count; i++) {
        if (!is_taken(body, i))
            reject(body, "is not supported with modifier .%.*s", TOKEN_TEXT(body->modifiers[i]));
    }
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
    if (!name || name->kind != NAME_LABEL)
        lexer_fail_at(lexer, token->line, "label '%.*s' is out of place", TOKEN_TEXT(*token));
    emit_label(body, (u32)name->offset);
    if (lexer_accept_directive(lexer, "callprototype"))
        read_prototype(body, name);
    else if (!lexer_accept_directive(lexer, "calltargets") &&
             !lexer_accept_directive(lexer, "branchtargets"))
        return;
    lexer_skip_statement(lexer);
}

static bool is_toolkit_header(const struct ptx_module *module, u32 file)
{
    for (u32 i = 0; i < module->files.count; i++) {
        const char *path = module->files.items[i].path;

        if (module->files.items[i].number == file)
            return strstr(path, "-linux/include/") || strstr(path, "/cuda/include/") ||
                   strstr(path, "/cuda/cuemu_");
    }
    return false;
}

/* Code inlined from CUDA's headers is placed at its call, or else at the last line of the user's.
 */
static void read_location(struct body *body, u32 ptx_line)
{
    struct lexer *lexer = &body->lexer;

    while (lexer->token.line == ptx_line && lexer->token.kind != TOKEN_END) {
        const u32 file = lexer_count(lexer, "a file number", UINT32_MAX);
        const u32 line = lexer_count(lexer, "a line number", UINT32_MAX);
        const bool is_users = line && !is_toolkit_header(body->program->module, file);

        if (is_users || !body->line.line) {
            body->line.file = file;
            body->line.line = line;
        }
        while (lexer->token.line == ptx_line && lexer->token.kind != TOKEN_END) {
            const struct token token = lexer_take(lexer);

            if (!is_users && token_is(&token, "inlined_at"))
                break;
        }
    }
}

static void lower_directive(struct body *body)
{
    struct lexer *lexer = &body->lexer;
    struct declaration declaration;

    if (lexer_accept_directive(lexer, "loc")) {
        read_location(body, body->line.ptx_line);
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

static void note_taken_address(struct body *body, const struct token *token)
{
    const struct function *function = body->routine->function;

    for (u32 i = 0;
         !function->is_kernel && i < function->parameters.count + function->results.count; i++) {
        const struct token *name =
            i < function->parameters.count
                ? &function->parameters.items[i].name
                : &function->results.items[i - function->parameters.count].name;

        if (name->length == token->length && memcmp(name->text, token->text, token->length) == 0)
            body->is_address_taken[i] = true;
    }
}

/* Finds what is needed ahead of its place: scopes, labels, and parameters used as addresses. */
static void survey(struct body *body)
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
    survey(&body);
    function_begin(&body);
    do {
        lower_statement(&body);
    } while (body.scope != &parameters);
    function_end(&body);
}

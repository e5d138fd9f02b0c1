#include "ptx/lower/names.h"

#include "ptx/load/usage.h"
#include "ptx/lower/emit.h"

enum { MAX_SHARED_BYTES = 48 << 10, MAX_FRAME_BYTES = 512 << 10, MAX_PARAMETER_BYTES = 32764 };
enum { BYTES_SEARCHED_IN_A_STEP = 4 };

static struct name *find_in(struct name *table, const char *text, u32 length)
{
    struct name *name;

    HASH_FIND(hh, table, text, length, name);
    return name;
}

struct name *name_declare(struct body *body, struct scope *scope, const struct token *token,
                          enum name_kind kind)
{
    struct arena *arena = body->program->arena;
    struct name **table = kind == NAME_REGISTER_RANGE ? &scope->ranges : &scope->names;
    struct name *name = NEW(arena, struct name);

    if (find_in(*table, token->text, token->length))
        lexer_fail_at(&body->lexer, token->line, "'%.*s' is declared twice", TOKEN_TEXT(*token));
    name->token = *token;
    name->kind = kind;
    HASH_ADD_KEYPTR(hh, *table, token->text, token->length, name);
    return name;
}

static struct name *add_name(struct body *body, struct scope *scope,
                             const struct declaration *declaration, enum name_kind kind)
{
    struct name *name = name_declare(body, scope, &declaration->name, kind);

    name->space = declaration->space;
    name->type = declaration->type;
    name->size = declaration->size;
    return name;
}

static value new_registers(struct body *body, u64 count, bool wide)
{
    const value first = body->program->values.count;

    while (count-- > 0)
        new_register(body, wide);
    return first;
}

static const struct name *add_register(struct body *body, struct scope *scope,
                                       const struct token *token, struct type type, u64 size)
{
    struct name *name = name_declare(body, scope, token, NAME_REGISTER);

    name->type = type;
    name->size = size;
    name->count = (u32)(size / divide_up(type.bits, 8));
    name->first = new_registers(body, name->count, type.bits == 64);
    return name;
}

/* Claims room at the end of a state space. */
static u64 reserve(struct body *body, const struct declaration *declaration, u32 *used, u32 limit,
                   const char *what)
{
    const u64 offset = round_up(*used, declaration->alignment);

    if (!range_fits(offset, declaration->size, limit))
        lexer_fail_at(&body->lexer, declaration->name.line,
                      "with '%.*s', %s more than the limit of %u bytes",
                      TOKEN_TEXT(declaration->name), what, limit);
    *used = (u32)(offset + declaration->size);
    return offset;
}

static const struct name *add_shared(struct body *body, struct scope *scope,
                                     const struct declaration *declaration, bool is_dynamic)
{
    struct program *program = body->program;
    struct name *name = add_name(body, scope, declaration, NAME_MEMORY);

    program->kernel->is_cooperative = true;
    if (is_dynamic) {
        name->first = program->dynamic_shared_start;
        program->dynamic_shared_alignment =
            (u32)max_u64(program->dynamic_shared_alignment, declaration->alignment);
    } else {
        struct arena *lasting = &program->module->arena;

        reserve(body, declaration, &program->kernel->info.shared_bytes, MAX_SHARED_BYTES,
                "shared variables take");
        name->offset = round_up(program->shared_end, declaration->alignment);
        program->shared_end = (u32)(name->offset + name->size + SHARED_GAP_BYTES);
        *APPEND(lasting, program->shared_variables) = (struct ptx_extent){
            name->offset, name->size, arena_string(lasting, name->token.text, name->token.length)};
    }
    return name;
}

static const struct name *add_local(struct body *body, struct scope *scope,
                                    const struct declaration *declaration)
{
    struct name *name = add_name(body, scope, declaration, NAME_MEMORY);

    name->space = SPACE_LOCAL;
    name->first = body->frame;
    name->offset = reserve(body, declaration, &body->routine->frame_bytes, MAX_FRAME_BYTES,
                           "local variables take");
    body->frame_alignment = (u32)max_u64(body->frame_alignment, declaration->alignment);
    return name;
}

void declare_in_frame(struct body *body, const struct declaration *declaration)
{
    add_local(body, body->scope, declaration);
}

void declare(struct body *body, const struct declaration *declaration)
{
    if (declaration->register_count) {
        add_name(body, body->scope, declaration, NAME_REGISTER_RANGE)->count =
            declaration->register_count;
    } else if (declaration->space == SPACE_REGISTER) {
        add_register(body, body->scope, &declaration->name, declaration->type, declaration->size);
    } else if (declaration->space == SPACE_PARAMETER) {
        reserve(body, declaration, &(u32){0}, MAX_PARAMETER_BYTES, "parameters take");
        add_name(body, body->scope, declaration, NAME_WORDS)->first =
            new_registers(body, divide_up(declaration->size, sizeof(u32)), false);
    } else if (declaration->space == SPACE_SHARED) {
        add_shared(body, body->scope, declaration, declaration->size == 0);
    } else if (declaration->space == SPACE_LOCAL) {
        declare_in_frame(body, declaration);
    } else {
        lexer_fail_at(&body->lexer, declaration->name.line,
                      "'%.*s': global and constant variables are supported only outside functions",
                      TOKEN_TEXT(declaration->name));
    }
}

void declare_kernel_parameters(struct body *body)
{
    const declaration_list *declarations = &body->routine->function->parameters;
    struct ptx_kernel_info *info = &body->program->kernel->info;
    struct ptx_parameter *parameters =
        NEW_ARRAY(&body->program->module->arena, struct ptx_parameter, declarations->count);

    for (u32 i = 0; i < declarations->count; i++) {
        const struct declaration *declaration = &declarations->items[i];
        struct name *name = add_name(body, body->scope, declaration, NAME_KERNEL_PARAMETER);

        name->space = SPACE_PARAMETER;
        name->offset = reserve(body, declaration, &info->parameter_bytes, MAX_PARAMETER_BYTES,
                               "parameters take");
        program_spend(body->program,
                      body->routine->function->body_length / BYTES_SEARCHED_IN_A_STEP);
        parameters[i] = (struct ptx_parameter){
            (u32)name->offset, (u32)name->size,
            parameter_is_compared(body->routine->function, &declaration->name)};
    }
    info->parameters = parameters;
    info->parameter_count = declarations->count;
}

/* %r12 belongs to %r<13>, and comes into being when it is first mentioned. */
static const struct name *find_in_range(struct body *body, struct scope *scope,
                                        const struct token *token)
{
    u64 number = 0, weight = 1;

    for (u32 length = token->length; length-- > 1 && weight <= UINT32_MAX; weight *= 10) {
        const char digit = token->text[length];

        if (digit < '0' || digit > '9')
            break;
        number += (u64)(digit - '0') * weight;

        const struct name *range = find_in(scope->ranges, token->text, length);

        if (range && number < range->count)
            return add_register(body, scope, token, range->type, range->size);
    }
    return NULL;
}

static const struct name *find_in_module(struct body *body, struct scope *outermost,
                                         const struct token *token)
{
    struct program *program = body->program;
    const struct variable *variable = module_find_variable(program->module, token);
    struct function *function = module_find_function(program->module, token->text, token->length);
    struct name *name = NULL;

    if (variable && variable->declaration.space == SPACE_SHARED)
        return add_shared(body, program->globals, &variable->declaration,
                          variable->is_extern || variable->declaration.size == 0);
    if (variable && variable->declaration.space == SPACE_LOCAL)
        return add_local(body, outermost, &variable->declaration);
    if (variable && variable->is_extern)
        lexer_fail_at(&body->lexer, token->line,
                      "variable '%.*s' is defined in another module, and modules are not linked",
                      TOKEN_TEXT(*token));
    if (variable) {
        name = add_name(body, program->globals, &variable->declaration, NAME_MEMORY);
        name->offset = program->module->symbols.items[variable->symbol].address;
    } else if (function) {
        name = name_declare(body, program->globals, token, NAME_FUNCTION);
        name->function = function;
        name->offset = function_address(function);
    }
    return name;
}

const struct name *name_find(struct body *body, const struct token *token)
{
    for (struct scope *scope = body->scope;; scope = scope->outer) {
        const struct name *name = find_in(scope->names, token->text, token->length);

        if (!name && scope->ranges)
            name = find_in_range(body, scope, token);
        if (!name && !scope->outer)
            name = find_in(body->program->globals->names, token->text, token->length);
        if (name || !scope->outer)
            return name ? name : find_in_module(body, scope, token);
    }
}

value name_address(struct body *body, const struct name *name, s64 offset)
{
    const u64 address = name->offset + (u64)offset;

    if (name->kind != NAME_MEMORY && name->kind != NAME_KERNEL_PARAMETER &&
        name->kind != NAME_FUNCTION)
        reject(body, "needs the address of '%.*s', which has none", TOKEN_TEXT(name->token));
    if (name->first)
        return EMIT(body, OP_add32, name->first, constant(body, address));
    return name->space <= SPACE_CONSTANT ? wide_constant(body, address) : constant(body, address);
}

/* Calls, returns and the stack. */
#include "ptx/lower/family.h"
#include "ptx/lower/supplied.h"

/* Any kernel may have stored a function's address for this one to call, so all are searched. */
static void find_taken_addresses(struct body *body)
{
    struct ptx_module *module = body->program->module;

    for (u32 i = 0; !module->knows_taken_addresses && i < module->functions.count; i++) {
        const struct function *user = module->functions.items[i];
        struct lexer lexer;
        bool in_move = false;

        if (!user->body)
            continue;
        lexer_start(&lexer, body->program->arena, user->body, user->body_line);
        while (lexer.token.text < user->body + user->body_length) {
            const struct token token = lexer_take(&lexer);
            struct function *function = in_move && token.kind == TOKEN_NAME
                                            ? module_find_function(module, token.text, token.length)
                                            : NULL;

            if (function)
                function->is_address_taken = true;
            in_move = token_is(&token, "mov") || (in_move && !token_is(&token, ";"));
        }
    }
    module->knows_taken_addresses = true;
}

static void include_possible_callees(struct body *body, u32 argument_words)
{
    const struct ptx_module *module = body->program->module;

    find_taken_addresses(body);
    for (u32 i = 0; i < module->functions.count; i++) {
        struct function *function = module->functions.items[i];

        program_spend(body->program, 1 + (u64)function->parameters.count);
        if (function->is_address_taken && function->body && !function->is_kernel &&
            total_words(&function->parameters) == argument_words)
            routine_of(body->program, function);
    }
}

static void collect_arguments(struct body *body, const struct operand *list,
                              const struct function *signature, word_list *words)
{
    for (u32 i = 0; i < list->count; i++) {
        const struct operand *argument = &list->items[i];
        const bool is_declared = signature && i < signature->parameters.count;

        if (argument->kind == OPERAND_NAME && argument->name->kind == NAME_WORDS)
            collect_name(body, words, argument->name);
        else if (argument->kind == OPERAND_REGISTER)
            add_words(body, words, argument->which);
        else
            add_words(body, words,
                      read_operand(body, argument,
                                   is_declared ? signature->parameters.items[i].type : TYPE_U32));
    }
    if (signature && total_words(&signature->parameters) != words->count)
        reject(body, "has arguments that do not match the function's parameters");
}

static void deliver_results(struct body *body, const struct operand *list, struct source *source)
{
    for (u32 i = 0; i < list->count; i++) {
        const struct operand *result = &list->items[i];

        if (result->kind == OPERAND_NAME && result->name->kind == NAME_WORDS)
            fill_name(body, result->name, source);
        else if (result->kind == OPERAND_REGISTER)
            emit_move(body, result->which, next_value(body, source, result->bits == 64));
        else
            reject(body, "needs parameters or registers for its results");
    }
}

static const struct operand *optional_list(struct body *body, u32 *next)
{
    static const struct operand empty = {.kind = OPERAND_LIST};

    if (*next < body->operand_count && body->operands[*next].kind == OPERAND_LIST)
        return operand_at(body, (*next)++);
    return &empty;
}

static void lower_call(struct body *body, unsigned variant UNUSED)
{
    u32 next = 0;
    const struct operand *result_list = optional_list(body, &next);
    const struct operand *target = operand_at(body, next++);
    const struct operand *argument_list = optional_list(body, &next);
    const bool is_direct = target->kind == OPERAND_NAME && target->name->kind == NAME_FUNCTION;
    const struct operand *described = is_direct ? target : operand_at(body, next);
    struct function *callee = described->kind == OPERAND_NAME ? described->name->function : NULL;
    word_list arguments = {0}, results = {0};

    take(body, "uni");
    if (is_direct ? callee->is_kernel : target->kind != OPERAND_REGISTER)
        reject(body, "needs a device function, or a register that holds the address of one");
    collect_arguments(body, argument_list, callee, &arguments);
    if (is_direct && !callee->body) {
        call_supplied(body, callee, &arguments, &results);
        deliver_results(body, result_list, &(struct source){.words = &results});
        return;
    }
    pass_words(body, &arguments);
    emit_move(body, argument_register(body, ARGUMENT_STACK), body->stack_top);
    if (is_direct) {
        routine_of(body->program, callee);
        emit_op(body, OP_call, NULL, 0)->branch.target = callee->number;
    } else {
        include_possible_callees(body, arguments.count);
        emit_op(body, OP_call_indirect, &target->which, 1);
    }
    deliver_results(body, result_list, &(struct source){0});
}

static void lower_return(struct body *body, unsigned variant UNUSED)
{
    take(body, "uni");
    emit_jump(body, body->return_label);
}

static void lower_allocation(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_UNSIGNED);
    const u64 alignment = body->operand_count > 2 ? operand_at(body, 2)->number.bits : 8;

    if (alignment > WINDOW_BYTES || bit_count((u32)alignment) != 1)
        reject(body, "needs a constant power of two as its alignment");

    const value asked = read_at(body, 1, type);
    const value size = emit_resize(
        body, emit_min(body, asked, constant_like(body, asked, WINDOW_BYTES), false), false, false);
    const value start =
        EMIT(body, OP_and32, EMIT(body, OP_add32, body->stack_top, constant(body, alignment - 1)),
             constant(body, -alignment));

    emit_move(body, body->stack_top, EMIT(body, OP_add32, start, size));
    emit_op(body, OP_grow_stack, &body->stack_top, 1);
    write_result(body, type, emit_resize(body, start, type.bits == 64, false));
}

static void lower_stack_pointer(struct body *body, unsigned restores)
{
    const struct type type = take_type(body, TYPE_UNSIGNED);

    if (restores)
        emit_move(body, body->stack_top, emit_resize(body, read_at(body, 0, type), false, false));
    else
        write_result(body, type, emit_resize(body, body->stack_top, type.bits == 64, false));
}

const struct mnemonic call_mnemonics[] = {
    {"call", lower_call, 0},
    {"ret", lower_return, 0},
    {"alloca", lower_allocation, 0},
    {"stacksave", lower_stack_pointer, false},
    {"stackrestore", lower_stack_pointer, true},
    {0},
};

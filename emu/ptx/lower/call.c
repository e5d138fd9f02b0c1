/* Calls, and the entry and exit of functions. Arguments travel as 32-bit words. */
#include "ptx/code/libm.h"
#include "ptx/lower/body.h"

/* A GPU keeps at least a return address for each call, so recursion always uses up the stack. */
enum { STACK_ALIGNMENT = 16, LEAST_FRAME_BYTES = 16 };

typedef LIST(value) word_list;

static u64 word_count(u64 size)
{
    return divide_up(size, sizeof(u32));
}

static u64 total_words(const declaration_list *declarations)
{
    u64 total = 0;

    for (u32 i = 0; i < declarations->count; i++)
        total += word_count(declarations->items[i].size);
    return total;
}

static void add_words(struct body *body, word_list *words, value whole)
{
    for (u32 i = 0; i <= is_wide(body, whole); i++) {
        const value word = emit_unpack(body, whole, i, TYPE_U32);

        *APPEND(body->program->arena, *words) = word;
    }
}

static value join_words(struct body *body, const value *words, bool wide)
{
    return wide ? EMIT(body, OP_pack_words, words[0], words[1]) : words[0];
}

static struct op frame_word(struct body *body, const struct name *name, u32 index)
{
    return access_at(body, SPACE_LOCAL, name_address(body, name, (s64)(index * sizeof(u32))), 0);
}

static void collect_name(struct body *body, word_list *words, const struct name *name)
{
    if (name->kind == NAME_REGISTER) {
        for (u32 i = 0; i < name->count; i++)
            add_words(body, words, name->first + i);
        return;
    }
    if (name->kind != NAME_WORDS && (name->kind != NAME_MEMORY || name->space != SPACE_LOCAL))
        reject(body, "cannot pass '%.*s'", TOKEN_TEXT(name->token));
    for (u32 i = 0; i < word_count(name->size); i++) {
        value word = name->first + i;

        if (name->kind == NAME_MEMORY)
            emit_load(body, frame_word(body, name, i), sizeof(u32), 1, &word);
        add_words(body, words, word);
    }
}

/* Takes the next words of a call's results, or of a function's arguments if `words` is NULL. */
struct source {
    const word_list *words;
    u32 next;
};

static value next_value(struct body *body, struct source *source, bool wide)
{
    value words[2];

    for (u32 i = 0; i <= wide; i++, source->next++) {
        if (source->words && source->next >= source->words->count)
            reject(body, "expects more results than the function gives");
        words[i] = source->words ? source->words->items[source->next]
                                 : argument_register(body, ARGUMENT_WORDS + source->next);
    }
    return join_words(body, words, wide);
}

static void fill_name(struct body *body, const struct name *name, struct source *source)
{
    const bool is_register = name->kind == NAME_REGISTER;

    for (u32 i = 0; i < (is_register ? name->count : word_count(name->size)); i++) {
        const value word = next_value(body, source, is_register && name->type.bits == 64);

        if (name->kind == NAME_MEMORY)
            emit_store(body, frame_word(body, name, i), sizeof(u32), 1, &word);
        else
            emit_move(body, name->first + i, word);
    }
}

static void pass_words(struct body *body, const word_list *words)
{
    for (u32 i = 0; i < words->count; i++)
        emit_move(body, argument_register(body, ARGUMENT_WORDS + i), words->items[i]);
}

/* ---- Entry and exit ---- */

static void declare_formal(struct body *body, struct declaration declaration, bool is_address_taken)
{
    if (declaration.register_count)
        lexer_fail_at(&body->lexer, declaration.name.line,
                      "a parameter cannot be a range of registers");
    if (is_address_taken && declaration.space == SPACE_PARAMETER) {
        declaration.alignment = (u32)max_u64(declaration.alignment, sizeof(u32));
        declaration.size = round_up(declaration.size, sizeof(u32));
        declare_in_frame(body, &declaration);
    } else {
        declare(body, &declaration);
    }
}

void function_begin(struct body *body)
{
    struct program *program = body->program;
    const struct function *function = body->routine->function;
    struct source arguments = {0};

    body->carry = new_register(body, false);
    body->stack_top = new_register(body, false);
    body->return_label = new_label(body);
    body->frame_size = value_new(program, VALUE_LATE, false);
    body->frame_alignment = STACK_ALIGNMENT;
    if (function->is_kernel) {
        emit_move(body, body->stack_top, body->frame_size);
        declare_kernel_parameters(body);
        return;
    }
    body->frame_mask = value_new(program, VALUE_LATE, false);
    body->return_address = EMIT(body, OP_move32, argument_register(body, ARGUMENT_RETURN_ADDRESS));

    /* Subtracting the mask adds the alignment. */
    const value above =
        EMIT(body, OP_subtract32, argument_register(body, ARGUMENT_STACK), body->frame_mask);

    body->frame =
        EMIT(body, OP_and32, EMIT(body, OP_subtract32, above, constant(body, 1)), body->frame_mask);
    emit_move(body, body->stack_top, EMIT(body, OP_add32, body->frame, body->frame_size));
    emit_op(body, OP_grow_stack, &body->stack_top, 1);
    for (u32 i = 0; i < function->parameters.count; i++) {
        declare_formal(body, function->parameters.items[i], body->is_address_taken[i]);
        fill_name(body, name_find(body, &function->parameters.items[i].name), &arguments);
    }
    for (u32 i = 0; i < function->results.count; i++)
        declare_formal(body, function->results.items[i],
                       body->is_address_taken[function->parameters.count + i]);
}

void function_end(struct body *body)
{
    struct routine *routine = body->routine;
    const declaration_list *results = &routine->function->results;
    word_list words = {0};

    emit_label(body, body->return_label);
    routine->frame_bytes = (u32)round_up(routine->frame_bytes, sizeof(u32));
    if (routine->function->is_kernel) {
        emit_op(body, OP_exit, NULL, 0);
        value_info(body->program, body->frame_size)->bits = routine->frame_bytes;
        return;
    }
    for (u32 i = 0; i < results->count; i++)
        collect_name(body, &words, name_find(body, &results->items[i].name));
    pass_words(body, &words);
    emit_op(body, OP_return, &body->return_address, 1);
    routine->frame_bytes = (u32)max_u64(routine->frame_bytes, LEAST_FRAME_BYTES);
    value_info(body->program, body->frame_size)->bits = routine->frame_bytes;
    value_info(body->program, body->frame_mask)->bits = 0U - body->frame_alignment;
    routine->frame_bytes += body->frame_alignment;
}

/* ---- Functions that the emulator supplies ---- */

static bool is_wide_letter(char letter)
{
    return letter == 'd' || letter == 'l';
}

/* `letters` are as in a libm signature. */
static u32 join_arguments(struct body *body, const struct function *callee, const word_list *words,
                          const char *letters, value *inputs)
{
    u32 count = 0, next = 0;

    for (; letters[count]; count++) {
        const bool wide = is_wide_letter(letters[count]);

        if (next + wide >= words->count)
            break;
        inputs[count] = join_words(body, words->items + next, wide);
        next += 1U + wide;
    }
    if (letters[count] || next != words->count)
        reject(body, "gives '%s' arguments of the wrong size", callee->name);
    return count;
}

static void call_supplied(struct body *body, const struct function *callee,
                          const word_list *arguments, word_list *results)
{
    const bool wide = body->program->module->has_wide_addresses;
    const int index = libm_find(callee->name);
    value inputs[MAX_INPUTS];

    if (index >= 0) {
        const char *signature = libm_functions[index].signature;
        const u32 count = join_arguments(body, callee, arguments, signature + 1, inputs);
        const value result =
            emit_scalar(body, scalar_libm, (u32)index, is_wide_letter(signature[0]), inputs, count);

        if (count == 1 && signature[0] == signature[1])
            last_op(body)->code = OP_math;
        add_words(body, results, result);
    } else if (strcmp(callee->name, "vprintf") == 0) {
        const u32 count = join_arguments(body, callee, arguments, wide ? "ll" : "ii", inputs);

        add_words(body, results, add_output(body, emit_op(body, OP_print, inputs, count), false));
    } else if (strcmp(callee->name, "__assertfail") == 0) {
        emit_op(body, OP_assert, inputs,
                join_arguments(body, callee, arguments, wide ? "llill" : "iiiii", inputs));
    } else if (strcmp(callee->name, "malloc") == 0) {
        const u32 count = join_arguments(body, callee, arguments, wide ? "l" : "i", inputs);

        body->program->kernel->info.uses_heap = true;
        add_words(body, results, add_output(body, emit_op(body, OP_malloc, inputs, count), wide));
    } else if (strcmp(callee->name, "free") == 0) {
        emit_op(body, OP_free, inputs,
                join_arguments(body, callee, arguments, wide ? "l" : "i", inputs));
    } else {
        reject(body, "of '%s' is not supported: the module does not define that function",
               callee->name);
    }
}

/* ---- Calls ---- */

/* Any kernel may have stored a function's address for this one to call, so all are searched. */
static void find_taken_addresses(struct body *body)
{
    struct ptx_module *module = body->program->module;

    for (u32 i = 0; !module->knows_taken_addresses && i < module->functions.count; i++) {
        const struct function *user = module->functions.items[i];
        struct lexer lexer, end;
        bool in_move = false;

        if (!user->body)
            continue;
        lexer_start(&lexer, body->program->arena, user->body, user->body_line);
        end = lexer;
        lexer_skip_braces(&end);
        while (lexer.token.text < end.token.text) {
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
    const u64 alignment =
        body->operand_count > 2 ? max_u64(operand_at(body, 2)->number.bits, 1) : 8;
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

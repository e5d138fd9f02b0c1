#include "ptx/lower/function.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/names.h"
#include "ptx/lower/words.h"

/* A GPU keeps at least a return address for each call, so recursion always uses up the stack. */
enum { STACK_ALIGNMENT = 16, LEAST_FRAME_BYTES = 16 };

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

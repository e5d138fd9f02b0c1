#include "ptx/lower/supplied.h"

#include "ptx/code/libm.h"
#include "ptx/lower/emit.h"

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

void call_supplied(struct body *body, const struct function *callee, const word_list *arguments,
                   word_list *results)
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
        else if (signature[1] == 'i')
            last_op(body)->code = OP_bessel;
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

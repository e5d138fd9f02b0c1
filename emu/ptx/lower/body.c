#include "ptx/lower/body.h"

#include <stdio.h>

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

const struct operand *operand_at(struct body *body, u32 index)
{
    if (index >= body->operand_count)
        reject(body, "has too few operands");
    body->used_operands = (u32)max_u64(body->used_operands, index + 1);
    return &body->operands[index];
}

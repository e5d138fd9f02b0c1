/* Parses an instruction's operands, and reads and writes them as values of a type. */
#pragma once

#include "ptx/lower/body.h"

void operands_parse(struct body *body);

/* The `count` items of a vector. A vector of one needs no braces. */
const struct operand *items_of(struct body *body, const struct operand *operand, u32 count);

/* Values under 32 bits are read sign- or zero-extended, and may be written with any upper bits. */
value read_operand(struct body *body, const struct operand *operand, struct type type);
void write_operand(struct body *body, const struct operand *operand, struct type type,
                   value result);
value read_at(struct body *body, u32 index, struct type type);
void write_result(struct body *body, struct type type, value result);
/* For ld, st and cvt, whose registers may be wider than their types. */
value read_relaxed(struct body *body, const struct operand *operand, struct type type);
void write_relaxed(struct body *body, const struct operand *operand, struct type type,
                   value result);

/* One half of a packed operand, or the whole of any other. */
value read_part(struct body *body, u32 index, struct type type, u32 part);
void read_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                   value *elements);
void write_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                    const value *elements);

/* PTX's types, and declarations of registers, variables and parameters. */
#pragma once

#include "ptx/code/kernel.h"
#include "ptx/load/number.h"

/* Flags, so that an instruction can say which kinds it takes. */
enum type_kind {
    TYPE_BITS = 1 << 0,
    TYPE_UNSIGNED = 1 << 1,
    TYPE_SIGNED = 1 << 2,
    TYPE_FLOAT = 1 << 3, /* f32 and f64 */
    TYPE_HALF = 1 << 4,
    TYPE_BFLOAT = 1 << 5,
    TYPE_PREDICATE = 1 << 6,
    TYPE_TF32 = 1 << 7,
    TYPE_E4M3 = 1 << 8,
    TYPE_E5M2 = 1 << 9,
    TYPE_TEXTURE = 1 << 10,
    TYPE_SURFACE = 1 << 11,
    TYPE_PACKED = 1 << 12, /* two of the kind in one register */

    TYPES_INTEGER = TYPE_UNSIGNED | TYPE_SIGNED,
    TYPES_SMALL_FLOAT = TYPE_HALF | TYPE_BFLOAT,
    TYPES_FLOAT = TYPE_FLOAT | TYPES_SMALL_FLOAT,
    TYPES_DATA = TYPE_BITS | TYPES_INTEGER | TYPES_FLOAT | TYPE_PACKED,
};

struct type {
    uint16_t kind, bits; /* a predicate has 1 bit */
};

#define TYPE(kind, bits) ((struct type){kind, (uint16_t)(bits)})

#define MAX_VARIABLE_BYTES ((u64)1 << 36)

struct declaration {
    struct token name;
    enum space space;
    struct type type;
    u32 vector_length, alignment;
    u32 register_count; /* N of name<N>, or 0 */
    u32 dimension_count;
    u64 dimensions[8];
    u64 size; /* 0 for an array with no length */
    bool is_managed;
};

typedef LIST(struct declaration) declaration_list;

bool type_from_token(const struct token *token, struct type *type);
bool space_from_token(const struct token *token, enum space *space);

/* The literal as a value of `type`, or false if it cannot be one. */
bool bits_from_number(struct number number, struct type type, u64 *bits);

/* From the state space to the type. False, with nothing taken, if no declaration starts here. */
bool declaration_start(struct lexer *lexer, struct declaration *declaration);
/* The name and dimensions, which may repeat after commas. */
void declaration_name(struct lexer *lexer, struct declaration *declaration);

/* A list in parentheses, if one comes next. */
void parameters_read(struct lexer *lexer, declaration_list *list);

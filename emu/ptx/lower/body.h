/* What is known while a function's body is read, and the instruction at hand. */
#pragma once

#include "ptx/code/scalar.h"
#include "ptx/compile/program.h"

enum name_kind {
    NAME_REGISTER,
    NAME_REGISTER_RANGE,
    NAME_WORDS, /* a parameter of a call, kept in registers */
    NAME_KERNEL_PARAMETER,
    NAME_MEMORY,
    NAME_FUNCTION,
    NAME_LABEL,
};

struct name {
    struct token token;
    enum name_kind kind;
    enum space space;
    struct type type;
    u32 count; /* of registers in a range, or of elements in a vector register */
    u64 size;
    value first; /* register or word; for memory, what `offset` counts from, if anything */
    u64 offset;  /* or a label's number */
    struct function *function; /* or a label's .callprototype */
    const char *targets;       /* the text of a label's .branchtargets */
    UT_hash_handle hh;
};

struct scope {
    struct scope *outer;
    struct name *names, *ranges;
};

enum operand_kind {
    OPERAND_REGISTER,
    OPERAND_SPECIAL, /* read-only, and of any width that is asked for */
    OPERAND_NUMBER,
    OPERAND_NAME,
    OPERAND_SINK,
    OPERAND_ADDRESS, /* items in brackets */
    OPERAND_LIST,    /* items in braces or parentheses */
};

struct operand {
    enum operand_kind kind;
    value which;
    u32 bits;
    bool is_inverted, is_negated;
    struct token selector;
    struct number number;
    const struct name *name;
    s64 offset;
    const struct operand *items, *partner; /* the partner follows a '|' */
    u32 count;
};

enum { MAX_MODIFIERS = 16, MAX_OPERANDS = 8, MAX_ITEMS = 320 };

struct body {
    struct program *program;
    struct routine *routine;
    struct lexer lexer;
    struct scope *scope;
    LIST(struct scope *) scopes; /* in the order that they open */
    u32 opened_scopes;
    u32 unplaced_labels; /* that the survey found, and no statement has yet */
    struct source_line line;

    bool *is_address_taken; /* by parameter, then by result */
    value frame, frame_size, frame_mask, stack_top, return_address, carry;
    u32 frame_alignment, return_label;

    struct token mnemonic, modifiers[MAX_MODIFIERS];
    u32 modifier_count, taken_modifiers;
    struct operand operands[MAX_OPERANDS];
    u32 operand_count, used_operands, item_count;
};

#define TYPE_U32 TYPE(TYPE_UNSIGNED, 32)
#define TYPE_S32 TYPE(TYPE_SIGNED, 32)
#define TYPE_F32 TYPE(TYPE_FLOAT, 32)
#define TYPE_U64 TYPE(TYPE_UNSIGNED, 64)
#define TYPE_PRED TYPE(TYPE_PREDICATE, 1)

/* The message follows the instruction's full name. */
_Noreturn void reject(const struct body *body, const char *format, ...) PRINTF_LIKE(2);

const struct operand *operand_at(struct body *body, u32 index);

static inline bool is_signed(struct type type)
{
    return type.kind & TYPE_SIGNED;
}

static inline u32 part_count(struct type type)
{
    return type.kind & TYPE_PACKED ? 2 : 1;
}

static inline struct type part_type(struct type type)
{
    return TYPE((uint16_t)(type.kind & ~TYPE_PACKED), type.bits / part_count(type));
}

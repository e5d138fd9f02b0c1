/* Reads a function's body and turns each instruction into operations as it goes. */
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
#define TYPE_S64 TYPE(TYPE_SIGNED, 64)
#define TYPE_U64 TYPE(TYPE_UNSIGNED, 64)
#define TYPE_PRED TYPE(TYPE_PREDICATE, 1)

/* ---- The instruction at hand (statement.c) ---- */

/* The message follows the instruction's full name. */
_Noreturn void reject(const struct body *body, const char *format, ...) PRINTF_LIKE(2);

/* A modifier that nothing takes makes the instruction unsupported. */
bool take(struct body *body, const char *modifier);
/* `choices` are separated by spaces. Returns the index of the one taken, or -1. */
int take_any(struct body *body, const char *choices);
unsigned take_one(struct body *body, const char *choices);
void take_all(struct body *body, const char *choices);
struct type take_type(struct body *body, unsigned kinds);
enum space take_space(struct body *body);
u32 take_vector_length(struct body *body);

const struct operand *operand_at(struct body *body, u32 index);

/* ---- Names and operands (names.c, operand.c, special.c) ---- */

struct name *name_declare(struct body *body, struct scope *scope, const struct token *token,
                          enum name_kind kind);
const struct name *name_find(struct body *body, const struct token *token);
void declare(struct body *body, const struct declaration *declaration);
void declare_in_frame(struct body *body, const struct declaration *declaration);
void declare_kernel_parameters(struct body *body);
/* In the name's own state space. */
value name_address(struct body *body, const struct name *name, s64 offset);

void operands_parse(struct body *body);
value lane_number(struct body *body);
bool special_parse(struct body *body, const struct token *token, struct operand *operand);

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

/* ---- Building operations (emit.c) ---- */

static inline bool is_wide(const struct body *body, value which)
{
    return value_info(body->program, which)->is_wide;
}

static inline bool is_signed(struct type type)
{
    return type.kind & TYPE_SIGNED;
}

value new_register(struct body *body, bool wide);
value constant(struct body *body, u64 bits);
value constant_like(struct body *body, value model, u64 bits);
value wide_constant(struct body *body, u64 bits);
value argument_register(struct body *body, u32 number);

/* The operation stays where it is only until the next one is emitted. */
struct op *emit_op(struct body *body, enum opcode code, const value *inputs, size_t count);
struct op *last_op(const struct body *body);
value add_output(struct body *body, struct op *op, bool wide);
value emit_lane_op(struct body *body, enum opcode code, const value *inputs, size_t count);
value emit_scalar(struct body *body, scalar_function *function, u32 mode, bool wide,
                  const value *inputs, size_t count);
void emit_move(struct body *body, value to, value from);

/* An array and its length. The arguments are evaluated once, as sizeof evaluates nothing. */
#define VALUES(...) (const value[]){__VA_ARGS__}, ARRAY_SIZE(((const value[]){__VA_ARGS__}))
#define EMIT(body, code, ...) emit_lane_op(body, code, VALUES(__VA_ARGS__))
#define EMIT_SCALAR(body, function, mode, wide, ...) \
    emit_scalar(body, function, mode, wide, VALUES(__VA_ARGS__))
/* The 32- or 64-bit form of an operation, to suit its first input. */
value emit_sized(struct body *body, enum opcode narrow, enum opcode wide, const value *inputs,
                 size_t count);
#define EMIT_SIZED(body, name, ...) \
    emit_sized(body, OP_##name##32, OP_##name##64, VALUES(__VA_ARGS__))

u32 new_label(struct body *body);
void emit_label(struct body *body, u32 label);
void emit_jump(struct body *body, u32 label);
void emit_branch(struct body *body, value condition, bool negated, u32 label);

value emit_not(struct body *body, value a);
value emit_resize(struct body *body, value a, bool wide, bool with_sign);
value emit_extend(struct body *body, value a, struct type type);
/* Element `index` of a value that packs several of `type`. */
value emit_unpack(struct body *body, value packed, u32 index, struct type type);
value emit_pack(struct body *body, const value *parts, u32 count, u32 part_bits);
value emit_less(struct body *body, value a, value b, bool with_sign);
value emit_min(struct body *body, value a, value b, bool with_sign);
value emit_max(struct body *body, value a, value b, bool with_sign);
value emit_abs(struct body *body, value a);
/* Limits a signed or unsigned value to the range of `type`. */
value emit_clamp(struct body *body, value a, bool with_sign, struct type type);

/* ---- Shared between families of instructions ---- */

static inline u32 part_count(struct type type)
{
    return type.kind & TYPE_PACKED ? 2 : 1;
}

static inline struct type part_type(struct type type)
{
    return TYPE((uint16_t)(type.kind & ~TYPE_PACKED), type.bits / part_count(type));
}

value read_part(struct body *body, u32 index, struct type type, u32 part);

/* Floats smaller than 32 bits are worked on as f32. */
value float_widen(struct body *body, value bits, struct type type, bool flushes);
value float_narrow(struct body *body, value number, struct type type, enum rounding rounding,
                   u32 flags);
value float_flush(struct body *body, value bits, struct type type);
value float_limit(struct body *body, value number, bool saturates, bool rectifies);
enum rounding take_rounding(struct body *body, bool *is_given);
/* Brackets operations that round some other way than to nearest. */
void rounding_begin(struct body *body, enum rounding rounding);
void rounding_end(struct body *body, enum rounding rounding);
bool flushes_by_default(const struct body *body);

value emit_comparison(struct body *body, unsigned relation, struct type type, value a, value b);
unsigned take_relation(struct body *body);

/* `place` is a load or store with its address filled in. */
struct op access_at(struct body *body, enum space space, value base, s64 offset);
void emit_load(struct body *body, struct op place, u32 element_bytes, u32 count, value *elements);
void emit_store(struct body *body, struct op place, u32 element_bytes, u32 count,
                const value *elements);
void read_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                   value *elements);
void write_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                    const value *elements);
value emit_atomic(struct body *body, struct op place, struct type type, value operand,
                  value second);
void take_cache_hints(struct body *body);
void take_combiner(struct body *body, struct type type, uint8_t *combiner, uint8_t *number);

void emit_warp_sync(struct body *body, value members);

void function_begin(struct body *body);
void function_end(struct body *body);

/* `variant` tells apart the mnemonics that share a function. */
typedef void lowerer(struct body *body, unsigned variant);

struct mnemonic {
    const char *name;
    lowerer *lower;
    unsigned variant;
};

/* Each family's table ends with an empty row. */
extern const struct mnemonic arithmetic_mnemonics[], bit_mnemonics[], float_mnemonics[],
    comparison_mnemonics[], conversion_mnemonics[], memory_mnemonics[], call_mnemonics[],
    control_mnemonics[], warp_mnemonics[], image_mnemonics[], video_mnemonics[];

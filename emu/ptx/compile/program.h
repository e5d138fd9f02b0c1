/* A kernel and the functions it calls, on their way from PTX to operations. */
#pragma once

#include "ptx/load/module.h"

/* An index into the program's values. */
typedef u32 value;

enum { NO_VALUE = 0, NO_BLOCK = INT32_MAX };

/* The last bit of a liveness mask stands for the argument registers. */
enum { ARGUMENTS_LIVE_BIT = 63 };

enum value_kind {
    VALUE_VIRTUAL,  /* a register of one function, which may be written any number of times */
    VALUE_ARGUMENT, /* a register that all functions share; `bits` is its number */
    VALUE_SPECIAL,  /* `bits` is an enum special */
    VALUE_CONSTANT,
    VALUE_LATE,      /* a constant that is not known yet */
    VALUE_PARAMETER, /* `bits` is its offset among the kernel's parameters */
};

struct value_info {
    u64 bits;
    enum value_kind kind;
    bool is_wide;
    u32 row; /* once it has one */
    u32 live_bit;
};

struct instruction {
    struct op op;
    struct source_line line;
};

typedef LIST(struct instruction) instruction_list;

struct block {
    u32 first, end; /* instructions */
    u32 successors[2];
    bool is_in_loop;
    u64 live; /* on entry */
    bool lists_live_values;
    LIST(value) live_values;
    u32 pc;
};

struct routine {
    struct function *function;
    instruction_list code;
    u32 label_count;
    LIST(struct block) blocks;
    value first_value, end_value; /* its virtual registers are among these */
    u32 frame_bytes;
    bool cannot_recurse;
    u32 pc;
};

struct program {
    struct arena *arena;
    struct ptx_module *module;
    struct ptx_kernel *kernel;
    LIST(struct value_info) values;
    struct known_value *known_values;
    LIST(struct routine *) routines; /* the kernel comes first */
    struct routine **routines_by_number;
    struct scope *globals;
    struct operand *operand_items;            /* room for those of one instruction */
    LIST(struct ptx_extent) shared_variables; /* in the module's arena */
    u32 shared_end;                           /* past the last gap */
    value dynamic_shared_start, static_shared_bytes;
    u32 op_count;
    u64 effort;
    u32 dynamic_shared_alignment, argument_count, register_count;
};

static inline struct value_info *value_info(const struct program *program, value which)
{
    return &program->values.items[which];
}

static inline bool is_lane_op(const struct op *op)
{
    return op->code < FIRST_PURE_OP;
}

static inline bool is_access(const struct op *op)
{
    return op->code == OP_load || op->code == OP_store || op->code == OP_atomic;
}

static inline bool is_call(const struct op *op)
{
    return op->code == OP_call || op->code == OP_call_indirect;
}

/* These give up on a kernel that would take too much memory or time. */
void program_check_op_count(const struct program *program, u32 count);
void program_check_row_count(const struct program *program);
/* For work that can grow faster than the text does. A unit is a few nanoseconds. */
void program_spend(struct program *program, u64 effort);

value value_new(struct program *program, enum value_kind kind, bool is_wide);
/* The same arguments give the same value. */
value value_known(struct program *program, enum value_kind kind, bool is_wide, u64 bits);
/* Adds the function to those that are to be compiled. */
struct routine *routine_of(struct program *program, struct function *function);

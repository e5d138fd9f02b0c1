/* What the optimiser knows at one instruction, as it walks a function from top to bottom. */
#pragma once

#include "ptx/compile/program.h"

/* Positions count instructions from 1, so that 0 is "not yet". */
struct usage {
    u32 definitions, uses;
    u32 written_at, touched_at;
    const struct block *block; /* of the last write */
    u32 largest;               /* that the last write can have given */
    bool may_vary;             /* between lanes: only a guess, to choose between correct forms */
};

struct optimizer {
    struct program *program;
    struct routine *routine;
    struct usage *usages;
    const struct block *block;
};

/* ---- Questions ---- */

/* NULL for anything but a virtual register. */
struct usage *usage_of(const struct optimizer *optimizer, value which);
/* The operation that gave a register its value, if that is certain. */
const struct op *origin_of(const struct optimizer *optimizer, value which);
/* The same, if its inputs also still hold what they held then. */
const struct op *recipe_of(const struct optimizer *optimizer, value which);
const struct op *made_by(const struct optimizer *optimizer, value which, enum opcode code);
const struct op *made_only_for_this_by(const struct optimizer *optimizer, value which,
                                       enum opcode code);
bool is_constant(const struct optimizer *optimizer, value which, u64 *bits);
bool is_exactly(const struct optimizer *optimizer, value which, u64 expected);
bool may_vary(const struct optimizer *optimizer, value which);
/* As an unsigned 32-bit number. */
u32 largest_of(const struct optimizer *optimizer, value which);
u32 largest_result(const struct optimizer *optimizer, const struct op *op);

/* ---- Changes ---- */

value narrow_constant(struct optimizer *optimizer, u64 bits);
void replace_input(struct optimizer *optimizer, struct op *op, u32 input, value replacement);
/* Unused inputs are NO_VALUE. */
void become(struct optimizer *optimizer, struct op *op, enum opcode code, value a, value b,
            value c);
void become_copy(struct optimizer *optimizer, struct op *op, value source);

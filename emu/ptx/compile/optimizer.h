/* What the optimiser knows at one instruction, as it walks a function from top to bottom. */
#pragma once

#include "ptx/compile/program.h"

/* Positions count instructions from 1, so that 0 is "not yet". */
struct usage {
    u32 definitions, uses;
    u32 written_at, touched_at;
    const struct block *block; /* of the last write */
};

struct optimizer {
    struct program *program;
    struct routine *routine;
    struct usage *usages;
    const struct block *block;
};

/* NULL for anything but a virtual register. */
struct usage *usage_of(const struct optimizer *optimizer, value which);
/* The operation that gave a register its value, if that is certain. */
const struct op *origin_of(const struct optimizer *optimizer, value which);
/* The same, if its inputs also still hold what they held then. */
const struct op *recipe_of(const struct optimizer *optimizer, value which);
void replace_input(struct optimizer *optimizer, struct op *op, u32 input, value replacement);

/* Rewrites an operation into a cheaper one with the same result. */
void simplify(struct optimizer *optimizer, struct op *op);

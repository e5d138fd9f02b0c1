/* A family of instructions is a file with a table of mnemonics, written with these. */
#pragma once

#include "ptx/lower/emit.h"
#include "ptx/lower/modifier.h"
#include "ptx/lower/operand.h"

/* `variant` tells apart the mnemonics that share a function. */
typedef void lowerer(struct body *body, unsigned variant);

struct mnemonic {
    const char *name;
    lowerer *lower;
    unsigned variant;
};

/* In the order in which they are searched. Each has a table NAME_mnemonics, with an empty last row.
 */
/* clang-format off */
#define FAMILIES(X) \
    X(arithmetic) X(memory) X(conversion) X(bit) X(float) X(comparison) X(control) X(call) \
    X(warp) X(image) X(video)
/* clang-format on */

#define FAMILY_TABLE(name) name##_mnemonics,
#define FAMILY_DECLARATION(name) extern const struct mnemonic name##_mnemonics[];

FAMILIES(FAMILY_DECLARATION)

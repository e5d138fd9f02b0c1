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

/* Each family's table ends with an empty row. */
extern const struct mnemonic arithmetic_mnemonics[], bit_mnemonics[], float_mnemonics[],
    comparison_mnemonics[], conversion_mnemonics[], memory_mnemonics[], call_mnemonics[],
    control_mnemonics[], warp_mnemonics[], image_mnemonics[], video_mnemonics[];

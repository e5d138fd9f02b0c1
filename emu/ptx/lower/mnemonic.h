/* Finds the family that knows an instruction. */
#pragma once

#include "ptx/lower/family.h"

const struct mnemonic *mnemonic_find(const struct body *body);

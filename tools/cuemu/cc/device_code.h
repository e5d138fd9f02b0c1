/* Edits the text of LLVM IR and PTX where clang has no flag for what nvcc does. */
#pragma once

#include "common/text.h"

void ir_convert_like_nvcc(struct words *ir);
void ir_define_pure_virtual(struct words *ir);
void ptx_mark_managed(struct words *ptx, const struct words *ir);
/* The first function or variable that the PTX needs from another file, or NULL. */
const char *ptx_find_unresolved(const struct words *ptx);

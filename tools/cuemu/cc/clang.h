/* Compiles a .cu file with clang: source to LLVM IR, IR to PTX, then the host code around it. */
#pragma once

#include "cc/step.h"

int cc_clang_compile(const struct cc_job *job);

/* Compiles with NVIDIA's compiler and CUDA headers. */
#pragma once

#include "cc/step.h"

int cc_nvcc_compile(const struct cc_job *job);

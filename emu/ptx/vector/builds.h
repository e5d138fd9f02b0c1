/* The executor, once for each kind of CPU. */
#pragma once

#include "ptx/run/worker.h"

extern const struct variant variant_baseline, variant_avx2, variant_avx512;

#include "ptx/vector/executor.h"

const struct variant variant_avx512 = {"avx512", run_batch, place_tile};

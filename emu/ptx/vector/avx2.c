#include "ptx/vector/executor.h"

const struct variant variant_avx2 = {"avx2", run_batch, place_tile};

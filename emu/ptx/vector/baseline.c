#include "ptx/vector/executor.h"

const struct variant variant_baseline = {"baseline", run_batch, place_tile};

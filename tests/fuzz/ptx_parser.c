/* Loads a module and prepares its kernels. */
#include "ptx_module.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kernels_visit(data, size, NULL);
    return 0;
}

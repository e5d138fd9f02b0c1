/* The same loader as ptx_parser, but only on input that starts as a fatbin. */
#include "ptx_module.h"
#include "target.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= 4 && memcmp(data, "\x50\xed\x55\xba", 4) == 0)
        kernels_visit(data, size, NULL);
    return 0;
}

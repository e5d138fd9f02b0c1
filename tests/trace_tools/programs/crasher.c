/* Preloaded, this stands in for a fault in the emulator, since no trace is known to crash it. */
#include <stdlib.h>

int cudaDeviceSynchronize(void)
{
    abort();
}

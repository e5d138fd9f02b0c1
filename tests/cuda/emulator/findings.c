/* Makes a test fail on an error finding that it does not expect. */
#include <cuemu/criterion.h>

/* Runs after that check. The tests leave their memory behind, which is not worth a warning. */
__attribute__((constructor(101))) static void leftovers_forget(void)
{
    atexit(cuemu_reset);
}

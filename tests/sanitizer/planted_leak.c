#include <criterion/criterion.h>
#include <stdlib.h>

/* Many blocks, because a stale copy of one pointer on the stack can hide one leak. */
static void blocks_allocate(bool and_free)
{
    for (int i = 0; i < 100; i++) {
        void *block = malloc(64);

        cr_assert_not_null(block);
        if (and_free)
            free(block);
    }
}

Test(memory, freed)
{
    blocks_allocate(true);
}

Test(memory, leaked)
{
    blocks_allocate(false);
}

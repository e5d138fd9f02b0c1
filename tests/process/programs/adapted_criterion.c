#include <cuda_runtime_api.h>
#include <cuemu/criterion.h>

static void allocate_and_free(int frees)
{
    void *pointer;

    cr_assert_eq(cudaMalloc(&pointer, 4), cudaSuccess);
    while (frees-- > 0)
        cudaFree(pointer);
}

static void free_twice(void)
{
    allocate_and_free(2);
}

Test(adapted, clean)
{
    allocate_and_free(1);
}

Test(adapted, mistaken)
{
    free_twice();
}

Test(adapted, mistaken_in_teardown, .fini = free_twice)
{
    allocate_and_free(1);
}

Test(adapted, expected)
{
    cuemu_expect_finding("stale-handle");
    free_twice();
}

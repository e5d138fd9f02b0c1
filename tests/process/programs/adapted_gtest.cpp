#include <cuda_runtime_api.h>
#include <cuemu/gtest.h>

static void allocate_and_free(int frees)
{
    void *pointer;

    ASSERT_EQ(cudaMalloc(&pointer, 4), cudaSuccess);
    while (frees-- > 0)
        cudaFree(pointer);
}

TEST(Adapted, Mistaken)
{
    allocate_and_free(2);
}

TEST(Adapted, Clean)
{
    allocate_and_free(1);
}

TEST(Adapted, Expected)
{
    cuemu_expect_finding("stale-handle");
    allocate_and_free(2);
}

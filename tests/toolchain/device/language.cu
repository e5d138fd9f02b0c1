// CUDA C++ itself, and the C++ overloads of the runtime.
#include "check.h"

#include <assert.h>
#include <memory>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct position {
    uint3 thread, block;
    dim3 block_size, grid_size;
};

static __global__ void positions_store(position *positions)
{
    const auto thread = threadIdx;
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;

    positions[block * 24 + (thread.z * blockDim.y + thread.y) * blockDim.x + thread.x] = {
        threadIdx, blockIdx, blockDim, gridDim};
}

TEST(built_in_variables)
{
    const dim3 blockDim(4, 3, 2), gridDim(2, 3, 5); // hosts may reuse the names
    position *positions = test_array<position>(720);

    positions_store<<<gridDim, blockDim>>>(positions);
    CHECK_CUDA(cudaDeviceSynchronize());
    for (unsigned i = 0; i < 720; i++) {
        const position expected = {
            {i % 4, i / 4 % 3, i / 12 % 2}, {i / 24 % 2, i / 48 % 3, i / 144}, blockDim, gridDim};

        CHECK(!memcmp(&positions[i], &expected, sizeof(expected)));
    }
}

__constant__ float weights[3] = {1, 2, 3};
static __constant__ int2 offset;
namespace counters
{
__device__ unsigned launches = 7;
}

static __global__ void symbols_use(notebook *notebooks)
{
    SAME(weights[opaque(0)] + weights[opaque(2)], 31.f);
    SAME(offset.y, -5);
    SAME(counters::launches++, 7);
}

TEST(symbols)
{
    const float weight = 30;
    const int2 pair = make_int2(4, -5);
    unsigned launches = 0;
    size_t size = 0;
    void *address = nullptr;

    CHECK_CUDA(cudaMemcpyToSymbol(weights, &weight, sizeof(weight), 2 * sizeof(float)));
    CHECK_CUDA(cudaMemcpyToSymbolAsync(offset, &pair, sizeof(pair)));
    CHECK_KERNEL(1, symbols_use);
    CHECK_CUDA(cudaMemcpyFromSymbol(&launches, counters::launches, sizeof(launches)));
    CHECK(launches == 8);
    CHECK_CUDA(cudaGetSymbolSize(&size, weights));
    CHECK(size == 12);
    CHECK_CUDA(cudaGetSymbolAddress(&address, counters::launches));
    CHECK_CUDA(cudaMemcpy(&launches, address, 1, cudaMemcpyDeviceToHost));
    CHECK(launches == 8);
}

__managed__ int total = 40;
static __device__ __managed__ short history[4] = {1, 2, 3};

static __global__ void managed_update()
{
    total += history[1];
    history[3] = (short)total;
}

TEST(managed_variables)
{
    CHECK(total == 40 && history[2] == 3);
    history[1] = 5;
    managed_update<<<1, 1>>>();
    CHECK_CUDA(cudaDeviceSynchronize());
    CHECK(total == 45 && history[3] == 45);
    total = 0;
    managed_update<<<1, 1>>>();
    CHECK_CUDA(cudaDeviceSynchronize());
    CHECK(total == 5);
}

struct shape {
    __device__ virtual int area() const = 0;
};

struct square : shape {
    int side;

    __device__ explicit square(int length) : side(length)
    {
    }

    __device__ int area() const override
    {
        return side * side;
    }
};

static __device__ __noinline__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static __device__ __noinline__ int area_of(const shape &figure)
{
    return figure.area();
}

KERNEL_TEST(calls_lambdas_and_the_heap, 8)
{
    const int me = (int)threadIdx.x, fibonaccis[] = {0, 1, 1, 2, 3, 5, 8, 13};
    const auto add_me = [me](int x) { return x + me; };
    int *numbers = new int[2]{me, 9};

    SAME(fibonacci(me), fibonaccis[me]);
    SAME(area_of(square(me)), me * me);
    SAME(add_me(3), me + 3);
    SAME(__ldg(&notebooks[me].count), 3);
    SAME(opaque(numbers)[0] + opaque(numbers)[1], me + 9);
    delete[] numbers;
}

template <class Item, int scale> __global__ void __launch_bounds__(64) reverse(Item *items)
{
    extern __shared__ __align__(8) unsigned char bytes[];
    Item *staged = reinterpret_cast<Item *>(bytes);

    staged[threadIdx.x] = items[threadIdx.x];
    __syncthreads();
    items[threadIdx.x] = scale * staged[blockDim.x - 1 - threadIdx.x];
}

TEST(template_kernels_and_typed_calls)
{
    double *items = nullptr;
    cudaStream_t stream;
    cudaFuncAttributes attributes;
    int grid = 0, block = 0;
    void *arguments[] = {&items};

    CHECK_CUDA(cudaMallocHost(&items, 40 * sizeof(*items)));
    for (int i = 0; i < 40; i++)
        items[i] = i;
    CHECK_CUDA(cudaStreamCreate(&stream));
    reverse<double, 2><<<1, 40, 40 * sizeof(*items), stream>>>(items);
    CHECK_CUDA(cudaLaunchKernel(reverse<double, 3>, 1, 2, arguments, 16, stream));
    CHECK_CUDA(cudaStreamSynchronize(stream));
    CHECK(items[0] == 228 && items[1] == 234 && items[2] == 74 && items[39] == 0);

    CHECK_CUDA(cudaFuncSetCacheConfig(reverse<double, 2>, cudaFuncCachePreferShared));
    CHECK_CUDA(cudaFuncGetAttributes(&attributes, reverse<double, 2>));
    CHECK(attributes.maxThreadsPerBlock == 64);
    CHECK_CUDA(cudaOccupancyMaxPotentialBlockSize(&grid, &block, reverse<double, 2>));
    CHECK(block == 64 && grid > 0);
}

// What a stream is given while `launch` runs and the device finishes.
static const char *output_of(FILE *stream, void (*launch)(), cudaError_t expected)
{
    static char text[1024];
    FILE *capture = tmpfile();
    const int original = dup(fileno(stream));

    dup2(fileno(capture), fileno(stream));
    launch();
    const cudaError_t error = cudaDeviceSynchronize();

    fflush(stream);
    dup2(original, fileno(stream));
    CHECK(error == expected);
    rewind(capture);
    text[fread(text, 1, sizeof(text) - 1, capture)] = '\0';
    fclose(capture);
    return text;
}

static __global__ void greet(const char letter)
{
    printf("%s %c %u %5.2f %lld\n", "thread", letter, threadIdx.x, 1.5f, -(1ll << 40));
}

static void greeting_launch()
{
    greet<<<1, 1>>>('x');
}

TEST(printf_on_the_device)
{
    CHECK(!strcmp(output_of(stdout, greeting_launch, cudaSuccess),
                  "thread x 0  1.50 -1099511627776\n"));
}

static __global__ void insist()
{
    assert(threadIdx.x != 3);
}

static void assertion_launch()
{
    insist<<<1, 8>>>();
}

TEST(assert_on_the_device)
{
    const char *text = output_of(stderr, assertion_launch, cudaErrorAssert);

    CHECK(strstr(text, "language.cu") && strstr(text, "threadIdx.x != 3") &&
          strstr(text, "[3,0,0]"));
}

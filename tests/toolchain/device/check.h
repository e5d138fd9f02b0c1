// A small test runner that nvcc and clang both compile, with checks that kernels can make.
#pragma once

#include <cuda_runtime_api.h>
#include <string.h>

struct test_registration {
    test_registration(const char *name, void (*run)());
};

#define TEST(name)                                                   \
    static void name();                                              \
    static const test_registration name##_registration(#name, name); \
    static void name()

void check(bool passed, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define CHECK(condition) check(condition, __FILE__, __LINE__, "%s", #condition)
#define CHECK_CUDA(call) check_cuda(call, __FILE__, __LINE__)
void check_cuda(cudaError_t error, const char *file, int line);

// Managed memory that lasts until the test ends.
void *test_allocate(size_t size);

template <class Item> Item *test_array(size_t count)
{
    return static_cast<Item *>(test_allocate(count * sizeof(Item)));
}

// Kernels only write down what they saw and expected. The host compares.
struct observation {
    unsigned long long actual, expected;
    int line;
};

struct notebook {
    enum { PAGE = 200 };
    observation entries[PAGE];
    int count;
};

// Waits for the kernel, then checks the notebooks of its `threads`.
void notebooks_check(const notebook *notebooks, int threads, const char *file);

#ifdef __CUDACC__
template <class Value> struct same {
    typedef Value type;
};

template <class Value> __device__ unsigned long long bits_from_value(Value value)
{
    unsigned long long bits = 0;

    static_assert(sizeof(value) <= sizeof(bits), "compare the parts");
    memcpy(&bits, &value, sizeof(value));
    return bits;
}

template <class Value>
__device__ void note(notebook *notebooks, int line, Value actual,
                     typename same<Value>::type expected)
{
    notebook &mine = notebooks[threadIdx.x];

    mine.entries[mine.count++] = {bits_from_value(actual), bits_from_value(expected), line};
}

// Hides a constant from the compiler, so that the simulated GPU does the work.
template <class Value> __device__ Value opaque(Value value)
{
    volatile Value copy = value;
    return copy;
}

// Compares bits, so -0 is not 0.
#define SAME(...) note(notebooks, __LINE__, __VA_ARGS__)

template <class... Parameters, class... Arguments>
void kernel_check(const char *file, int threads, void (*kernel)(notebook *, Parameters...),
                  Arguments... arguments)
{
    notebook *notebooks = test_array<notebook>(threads);

    kernel<<<1, threads>>>(notebooks, arguments...);
    notebooks_check(notebooks, threads, file);
}

#define CHECK_KERNEL(...) kernel_check(__FILE__, __VA_ARGS__)

// Declares a test that is the body of a kernel.
#define KERNEL_TEST(name, threads)                             \
    static __global__ void name##_kernel(notebook *notebooks); \
    TEST(name)                                                 \
    {                                                          \
        CHECK_KERNEL(threads, name##_kernel);                  \
    }                                                          \
    static __global__ void name##_kernel(notebook *notebooks)
#endif

/* What the tests of the runtime and driver share. */
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <driver_functions.h>

#include "cuda/expect.h"

/* The test makes this mistake on purpose. Does nothing with NVIDIA's libraries. */
void expect_finding(const char *id);

/* Creates a driver context on device 0 and makes it current. */
CUcontext context_open(void);

void *device_bytes(size_t size);
CUdeviceptr address_of(const void *pointer);
uint32_t device_word(const void *pointer);
/* 4096 bytes in which near neighbours differ. */
const uint8_t *pattern(void);

struct cudaChannelFormatDesc byte_channels(int count);
struct cudaChannelFormatDesc float_channel(void);
cudaArray_t array_of(struct cudaChannelFormatDesc channels, size_t width, size_t height,
                     size_t depth, unsigned flags);
CUarray driver_array_of(CUarray_format format, unsigned channels, size_t width, size_t height,
                        size_t depth, unsigned flags);

extern const char kernels_ptx[];
/* A fatbin that holds kernels_ptx. */
const void *kernels_fatbin(void);
CUmodule kernels_load(void);
CUfunction kernel_named(CUmodule module, const char *name);
/* Runs one thread and waits for it. */
void kernel_run(CUfunction function, void **arguments);

/* The host side of kernels_ptx, which kernels_register() hands over as a compiler's code does. */
extern struct host_side {
    char fill, count, bounded, sample, fetch, store;
    uint32_t counter, steps[4];
} host_side;
void **kernels_register(void);
void kernel_register(void **binary, const char *stub, const char *name);
cudaError_t launch_threads(const void *kernel, unsigned threads, void **arguments,
                           cudaStream_t stream);

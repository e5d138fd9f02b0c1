#include "cuda/support.h"

static struct cudaPointerAttributes attributes_of(const void *pointer)
{
    struct cudaPointerAttributes attributes = {0};

    SUCCEEDS(cudaPointerGetAttributes(&attributes, pointer));
    return attributes;
}

Test(memory, plain)
{
    char host;
    void *pointer = &host;
    size_t available, total;

    SUCCEEDS(cudaMalloc(&pointer, 0));
    EXPECT(pointer, NULL);
    pointer = &host;
    EXPECT(cudaMalloc(&pointer, (size_t)1 << 50), cudaErrorMemoryAllocation);
    EXPECT(pointer, NULL);
    EXPECT(cudaMalloc(&pointer, SIZE_MAX), cudaErrorMemoryAllocation);
    SUCCEEDS(cudaMalloc(&pointer, 100));
    EXPECT(address_of(pointer) % 512, 0);
    EXPECT(cudaFree((char *)pointer + 4), cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(pointer), cudaErrorInvalidValue);
    SUCCEEDS(cudaFree(pointer));
    expect_finding("stale-handle");
    EXPECT(cudaFree(pointer), cudaErrorInvalidValue);
    EXPECT(cudaFree(&host), cudaErrorInvalidValue);
    SUCCEEDS(cudaMemGetInfo(&available, &total));
    EXPECT(available > 0 && available <= total, true);
    SUCCEEDS(cudaMemGetInfo(NULL, &total));
    SUCCEEDS(cudaMemGetInfo(NULL, NULL));
}

Test(memory, plain_in_the_driver)
{
    CUdeviceptr pointer, base;
    size_t size;

    context_open();
    EXPECT(cuMemAlloc(&pointer, 0), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemAlloc(&pointer, (size_t)1 << 50), CUDA_ERROR_OUT_OF_MEMORY);
    SUCCEEDS(cuMemAlloc(&pointer, 100));
    SUCCEEDS(cuMemGetAddressRange(&base, &size, pointer + 99));
    EXPECT(base, pointer);
    EXPECT(size, 100);
    SUCCEEDS(cuMemGetAddressRange(NULL, NULL, pointer));
    EXPECT(cuMemGetAddressRange(&base, &size, pointer + 100), CUDA_ERROR_NOT_FOUND);
    EXPECT(cuMemGetAddressRange(&base, &size, 0), CUDA_ERROR_NOT_FOUND);
    SUCCEEDS(cuMemFree(0));
    context_open();
    SUCCEEDS(cuMemFree(pointer));
    expect_finding("stale-handle");
    EXPECT(cuMemFree(pointer), CUDA_ERROR_INVALID_VALUE);
}

Test(memory, pitched)
{
    static const size_t rows[][2] = {{1, 512}, {512, 512}, {513, 1024}, {7684, 8192}};
    struct cudaPitchedPtr volume;
    CUdeviceptr address;
    void *pointer;
    size_t pitch, size;

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SUCCEEDS(cudaMallocPitch(&pointer, &pitch, rows[i][0], 3));
        EXPECT(pitch, rows[i][1]);
        SUCCEEDS(cuMemGetAddressRange(NULL, &size, address_of(pointer)));
        EXPECT(size, 3 * pitch);
        SUCCEEDS(cuMemAllocPitch(&address, &pitch, rows[i][0], 3, 4));
        EXPECT(pitch, rows[i][1]);
    }
    SUCCEEDS(cudaMallocPitch(&pointer, &pitch, 16, 0));
    EXPECT(pointer, NULL);
    EXPECT(pitch, 0);
    EXPECT(cudaMallocPitch(&pointer, &pitch, SIZE_MAX, 2), cudaErrorInvalidValue);
    EXPECT(cudaMallocPitch(&pointer, NULL, 1, 1), cudaErrorInvalidValue);
    EXPECT(cudaMallocPitch(&pointer, &pitch, 1 << 20, (size_t)1 << 30), cudaErrorMemoryAllocation);
    EXPECT(cuMemAllocPitch(&address, &pitch, 16, 1, 3), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemAllocPitch(&address, &pitch, 16, 1, 2), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemAllocPitch(&address, &pitch, 0, 1, 4), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cudaMalloc3D(&volume, make_cudaExtent(100, 3, 2)));
    EXPECT(volume.pitch, 512);
    EXPECT(volume.xsize, 100);
    EXPECT(volume.ysize, 3);
    SUCCEEDS(cudaMalloc3D(&volume, make_cudaExtent(100, 3, 0)));
    EXPECT(volume.ptr, NULL);
    EXPECT(cudaMalloc3D(NULL, make_cudaExtent(1, 1, 1)), cudaErrorInvalidValue);
}

Test(memory, pinned)
{
    char plain, *pinned;
    void *mapped = &plain;
    unsigned flags;

    SUCCEEDS(cudaMallocHost(&mapped, 0));
    EXPECT(mapped, NULL);
    SUCCEEDS(cuMemAllocHost(&mapped, 0));
    SUCCEEDS(cudaFreeHost(NULL));
    SUCCEEDS(cuMemFreeHost(NULL));
    EXPECT(cudaHostAlloc(&mapped, 4, 8), cudaErrorInvalidValue);
    EXPECT(cudaMallocHost(NULL, 4), cudaErrorInvalidValue);
    SUCCEEDS(cudaHostAlloc((void **)&pinned, 64, cudaHostAllocPortable));
    SUCCEEDS(cudaHostGetFlags(&flags, pinned + 1));
    EXPECT(flags, cudaHostAllocPortable | cudaHostAllocMapped);
    SUCCEEDS(cudaHostGetDevicePointer(&mapped, pinned + 8, 0));
    EXPECT(mapped, pinned + 8);
    SUCCEEDS(cudaMemset(mapped, 7, 4));
    EXPECT(pinned[11], 7);
    EXPECT(cudaHostGetDevicePointer(&mapped, pinned, 1), cudaErrorInvalidValue);
    EXPECT(cudaHostGetDevicePointer(&mapped, &plain, 0), cudaErrorInvalidValue);
    EXPECT(cudaHostGetDevicePointer(&mapped, device_bytes(4), 0), cudaErrorInvalidValue);
    EXPECT(cudaHostGetFlags(&flags, &plain), cudaErrorInvalidValue);
    EXPECT(cudaHostRegister(pinned, 64, 0), cudaErrorInvalidValue);
    EXPECT(cudaHostUnregister(pinned), cudaErrorInvalidValue);
    EXPECT(cudaFree(pinned), cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(&plain), cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(pinned + 1), cudaErrorInvalidValue);
    SUCCEEDS(cudaFreeHost(pinned));
}

Test(memory, registered)
{
    static _Alignas(4096) uint32_t words[4096];
    void *mapped;
    unsigned flags;

    EXPECT(cudaHostRegister(NULL, 4, 0), cudaErrorInvalidValue);
    EXPECT(cudaHostRegister(words, 0, 0), cudaErrorInvalidValue);
    EXPECT(cudaHostRegister(words, 4, 0x100), cudaErrorInvalidValue);
    EXPECT(cudaHostRegister(device_bytes(4), 4, 0), cudaErrorInvalidValue);
    EXPECT(cudaHostUnregister(words), cudaErrorHostMemoryNotRegistered);
    SUCCEEDS(cudaHostRegister(words, 8192, cudaHostRegisterMapped));
    EXPECT(cudaHostRegister(words + 1, 16, 0), cudaErrorHostMemoryAlreadyRegistered);
    EXPECT(attributes_of(words + 5).type, cudaMemoryTypeHost);
    SUCCEEDS(cudaHostGetFlags(&flags, words));
    EXPECT(flags, cudaHostAllocMapped);
    SUCCEEDS(cudaHostGetDevicePointer(&mapped, words, 0));
    SUCCEEDS(cuMemsetD32(address_of(mapped), 77, 2));
    SUCCEEDS(cudaDeviceSynchronize());
    EXPECT(words[1], 77);
    EXPECT(cudaFreeHost(words), cudaErrorInvalidValue);
    EXPECT(cudaHostUnregister(words + 1), cudaErrorInvalidValue);
    SUCCEEDS(cudaHostUnregister(words));
    EXPECT(attributes_of(words).type, cudaMemoryTypeUnregistered);
}

Test(memory, managed)
{
    const struct cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    const struct cudaMemLocation missing = {cudaMemLocationTypeDevice, 9};
    uint32_t *words, first = 10;
    CUdeviceptr address;

    kernels_register();
    EXPECT(cudaMallocManaged((void **)&words, 4, 0), cudaErrorInvalidValue);
    SUCCEEDS(cudaMallocManaged((void **)&words, 0, cudaMemAttachGlobal));
    EXPECT(cuMemAllocManaged(&address, 0, CU_MEM_ATTACH_GLOBAL), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cudaMallocManaged((void **)&words, 16, cudaMemAttachGlobal));
    SUCCEEDS(cudaMemAdvise(words, 16, cudaMemAdviseSetReadMostly, device));
    SUCCEEDS(cudaMemPrefetchAsync(words, 16, device, 0, NULL));
    SUCCEEDS(launch_threads(&host_side.fill, 4, (void *[]){&words, &first}, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
    EXPECT(words[3], 13);
    EXPECT(attributes_of(words).type, cudaMemoryTypeManaged);
    EXPECT(attributes_of(words).hostPointer, words);
    EXPECT(cudaMemPrefetchAsync(device_bytes(16), 16, device, 0, NULL), cudaErrorInvalidValue);
    EXPECT(cudaMemPrefetchAsync(words, 16, missing, 0, NULL), cudaErrorInvalidDevice);
    EXPECT(cudaMemPrefetchAsync(words, 16, device, 1, NULL), cudaErrorInvalidValue);
    EXPECT(cudaMemAdvise(words, 16, 0, device), cudaErrorInvalidValue);
    SUCCEEDS(cudaStreamAttachMemAsync(NULL, words, 0, cudaMemAttachHost));
    EXPECT(cudaStreamAttachMemAsync(NULL, words, 0, cudaMemAttachSingle), cudaErrorInvalidValue);
    EXPECT(cudaStreamAttachMemAsync(NULL, words, 0, 3), cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(words), cudaErrorInvalidValue);
    SUCCEEDS(cudaFree(words));
}

Test(memory, pointer_attributes_in_the_runtime)
{
    char plain, *device = device_bytes(64), *pinned;

    EXPECT(attributes_of(device + 8).type, cudaMemoryTypeDevice);
    EXPECT(attributes_of(device + 8).devicePointer, device + 8);
    EXPECT(attributes_of(device + 8).hostPointer, NULL);
    EXPECT(attributes_of(device + 8).device, 0);
    SUCCEEDS(cudaMallocHost((void **)&pinned, 64));
    EXPECT(attributes_of(pinned).type, cudaMemoryTypeHost);
    EXPECT(attributes_of(pinned).devicePointer, pinned);
    EXPECT(attributes_of(pinned).hostPointer, pinned);
    EXPECT(attributes_of(&plain).type, cudaMemoryTypeUnregistered);
    EXPECT(attributes_of(&plain).device, cudaInvalidDeviceId);
    EXPECT(attributes_of(&plain).devicePointer, NULL);
    EXPECT(attributes_of(&plain).hostPointer, &plain);
    EXPECT(attributes_of(NULL).type, cudaMemoryTypeUnregistered);
    EXPECT(cudaPointerGetAttributes(NULL, device), cudaErrorInvalidValue);
}

/* Starts from all ones, so that the result also shows how many bytes were written. */
static uint64_t driver_attribute(CUpointer_attribute attribute, const void *pointer)
{
    uint64_t value = UINT64_MAX;

    SUCCEEDS(cuPointerGetAttribute(&value, attribute, address_of(pointer)));
    return value;
}

Test(memory, pointer_attributes_in_the_driver)
{
    const uint64_t untouched = 0xffffffff00000000;
    char plain, *device = device_bytes(64), *managed;
    uint64_t value;
    unsigned type = 9;
    int ordinal = 9;
    void *host = NULL;

    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, device),
           untouched | CU_MEMORYTYPE_DEVICE);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_DEVICE_POINTER, device + 3), device + 3);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, device + 3), device);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_RANGE_SIZE, device + 3), 64);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, device), untouched);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED, device), untouched);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, device), untouched);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_MAPPED, device), untouched | 1);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_BUFFER_ID, device) !=
               driver_attribute(CU_POINTER_ATTRIBUTE_BUFFER_ID, device_bytes(1)),
           true);
    SUCCEEDS(cudaMallocManaged((void **)&managed, 4, cudaMemAttachGlobal));
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED, managed), untouched | 1);
    EXPECT(driver_attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, managed),
           untouched | CU_MEMORYTYPE_DEVICE);
    EXPECT(cuPointerGetAttribute(&value, CU_POINTER_ATTRIBUTE_HOST_POINTER, address_of(device)),
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuPointerGetAttribute(&value, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address_of(&plain)),
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuPointerGetAttribute(&value, 99, address_of(device)), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuPointerGetAttribute(NULL, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address_of(device)),
           CUDA_ERROR_INVALID_VALUE);

    CUpointer_attribute several[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                     CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                     CU_POINTER_ATTRIBUTE_HOST_POINTER};
    SUCCEEDS(
        cuPointerGetAttributes(3, several, (void *[]){&type, &ordinal, &host}, address_of(&plain)));
    EXPECT(type, 0);
    EXPECT(ordinal, CU_DEVICE_INVALID);
    EXPECT(host, &plain);
    SUCCEEDS(
        cuPointerGetAttributes(3, several, (void *[]){&type, &ordinal, &host}, address_of(device)));
    EXPECT(type, CU_MEMORYTYPE_DEVICE);
    EXPECT(host, NULL);
}

Test(memory, of_another_context_on_the_device_is_in_reach)
{
    uint32_t first = 7;

    context_open();
    void *words = device_bytes(4);
    context_open();
    kernel_run(kernel_named(kernels_load(), "fill"), (void *[]){&words, &first});
    EXPECT(device_word(words), 7);
}

Test(memory, registered_read_only_is_never_written)
{
    static _Alignas(4096) uint32_t page[1024] = {1};
    void *on_device = device_bytes(4), *on_host = page;
    uint32_t first = 7;

    SUCCEEDS(cudaHostRegister(page, sizeof page, cudaHostRegisterReadOnly));
    SUCCEEDS(cudaMemcpy(on_device, page, 4, cudaMemcpyDefault));
    EXPECT(device_word(on_device), 1);
    EXPECT(cudaMemcpy(page, on_device, 4, cudaMemcpyDefault), cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(page, &first, 4, cudaMemcpyHostToHost), cudaErrorInvalidValue);
    EXPECT(cudaMemset(page, 2, 4), cudaErrorInvalidValue);

    expect_finding("write-to-read-only");
    SUCCEEDS(cuLaunchKernel(kernel_named(kernels_load(), "fill"), 1, 1, 1, 1, 1, 1, 0, NULL,
                            (void *[]){&on_host, &first}, NULL));
    EXPECT(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    EXPECT(page[0], 1);
}

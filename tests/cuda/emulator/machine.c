/* What depends on the simulated machine, and on the gate. */
#include "cuda/support.h"

#include <cuemu/cuemu.h>

Test(machine, memory_has_a_budget)
{
    size_t available, total;
    void *first, *second;

    cr_assert(cuemu_set_options("memory=1M"));
    SUCCEEDS(cudaMalloc(&first, 600 << 10));
    SUCCEEDS(cudaMemGetInfo(&available, &total));
    EXPECT(total, 1 << 20);
    EXPECT(available, 424 << 10);
    EXPECT(cudaMalloc(&second, 600 << 10), cudaErrorMemoryAllocation);
    SUCCEEDS(cudaDeviceReset());
    SUCCEEDS(cudaMalloc(&second, 600 << 10));
}

Test(machine, without_a_cuda_device)
{
    int count = 7;

    cr_assert(cuemu_set_options("adapters=integrated"));
    EXPECT(cudaGetDeviceCount(&count), cudaErrorNoDevice);
    EXPECT(count, 0);
    EXPECT(cudaFree(NULL), cudaErrorNoDevice);
    EXPECT(cuInit(0), CUDA_ERROR_NO_DEVICE);
    SUCCEEDS(cudaRuntimeGetVersion(&count));
}

Test(machine, two_devices_are_peers)
{
    struct cudaPointerAttributes attributes;
    char bus[16];
    int number;

    cr_assert(cuemu_set_options("adapters=cuda,cuda"));
    SUCCEEDS(cudaSetValidDevices((int[]){1, 0}, 2));
    void *on_second = device_bytes(4);
    SUCCEEDS(cudaPointerGetAttributes(&attributes, on_second));
    EXPECT(attributes.device, 1);
    SUCCEEDS(cudaDeviceGetPCIBusId(bus, sizeof bus, 1));
    SUCCEEDS(cudaDeviceGetByPCIBusId(&number, bus));
    EXPECT(number, 1);
    SUCCEEDS(cudaMemset(on_second, 3, 4));
    SUCCEEDS(cudaDeviceSynchronize());

    SUCCEEDS(cudaSetDevice(0));
    void *on_first = device_bytes(4);
    SUCCEEDS(cudaDeviceGetP2PAttribute(&number, cudaDevP2PAttrAccessSupported, 0, 1));
    EXPECT(number, 1);
    SUCCEEDS(cudaDeviceEnablePeerAccess(1, 0));
    EXPECT(cudaDeviceEnablePeerAccess(1, 0), cudaErrorPeerAccessAlreadyEnabled);
    SUCCEEDS(cudaMemcpyPeer(on_first, 0, on_second, 1, 4));
    EXPECT(device_word(on_first), 0x03030303);
    SUCCEEDS(cudaDeviceDisablePeerAccess(1));
    SUCCEEDS(cudaDeviceReset());
    EXPECT(device_word(on_second), 0x03030303);
}

Test(machine, a_reset_recovers_from_a_fault)
{
    kernels_register();
    cuemu_fail_launch(1);
    SUCCEEDS(launch_threads(&host_side.count, 1, NULL, NULL));
    EXPECT(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    SUCCEEDS(cudaDeviceReset());
    SUCCEEDS(launch_threads(&host_side.count, 1, NULL, NULL));
    SUCCEEDS(cudaDeviceSynchronize());
}

static void note_status(cudaStream_t stream, cudaError_t status, void *seen)
{
    *(cudaError_t *)seen = stream ? cudaErrorUnknown : status;
}

static void note_run(void *has_run)
{
    *(bool *)has_run = true;
}

Test(machine, after_a_fault_a_callback_is_told_and_a_host_function_is_skipped)
{
    cudaError_t seen = cudaSuccess;
    bool has_run = false;

    kernels_register();
    cuemu_fail_launch(1);
    SUCCEEDS(launch_threads(&host_side.count, 1, NULL, NULL));
    /* Queueing a callback starts the work before it, so the next call may see the fault. */
    SUCCEEDS(cudaStreamAddCallback(NULL, note_status, &seen, 0));
    cudaLaunchHostFunc(NULL, note_run, &has_run);
    EXPECT(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    SUCCEEDS(cudaDeviceReset());
    EXPECT(seen, cudaErrorLaunchFailure);
    EXPECT(has_run, false);
}

Test(machine, an_injected_failure_is_the_last_error_and_says_where_it_came_from)
{
    CUdeviceptr address;
    void *pointer;

    cr_assert(cuemu_set_options(
        "fail=cudaMalloc=cudaErrorMemoryAllocation,cuMemAlloc@2=CUDA_ERROR_UNKNOWN"));
    EXPECT(cudaMalloc(&pointer, 4), cudaErrorMemoryAllocation);
    SUCCEEDS(cudaMalloc(&pointer, 4));
    SUCCEEDS(cuMemAlloc(&address, 4));
    EXPECT(cuMemAlloc(&address, 4), CUDA_ERROR_UNKNOWN);
    EXPECT(cudaPeekAtLastError(), cudaErrorMemoryAllocation);
    cr_expect(strstr(cuemu_last_reason(), "cudaMalloc failed"), "%s", cuemu_last_reason());
    cuemu_reset();
    SUCCEEDS(cudaGetLastError());
}

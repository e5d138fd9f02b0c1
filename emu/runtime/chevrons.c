/* What <<<>>> compiles to. Only a failure goes through the gate, to become the last error. */
#include "runtime/bodies.h"
#include "runtime/launches.h"

EXPORT unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                            cudaStream_t stream);
EXPORT cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                              cudaStream_t *stream);
EXPORT cudaError_t __cudaGetKernel(const void **handle, const void *stub);

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream)
{
    if (impl_cudaConfigureCall(grid, block, shared_bytes, stream) == STATUS_OK)
        return cudaSuccess;
    return cudaConfigureCall(grid, block, shared_bytes, stream);
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                       cudaStream_t *stream)
{
    struct configuration top = {0};
    const enum status status = configuration_pop(&top);

    *grid = top.grid;
    *block = top.block;
    *shared_bytes = top.shared_bytes;
    *stream = top.stream;
    return status == STATUS_OK ? cudaSuccess : cudaLaunch(NULL);
}

/* nvcc keeps the handle for ever, so it cannot be a function of one context. */
cudaError_t __cudaGetKernel(const void **handle, const void *stub)
{
    *handle = stub;
    return cudaSuccess;
}

#include "cuda/support.h"

Test(limits, are_rounded_and_kept_within_bounds)
{
    static const struct {
        enum cudaLimit limit;
        size_t given, kept; /* 0 is kept of one that is refused */
    } rows[] = {
        {cudaLimitStackSize, 17, 32},
        {cudaLimitStackSize, 1 << 20, 0},
        {cudaLimitPrintfFifoSize, 1, 512 << 10},
        {cudaLimitPrintfFifoSize, (8 << 20) + 1, (8 << 20) + 256},
        {cudaLimitPrintfFifoSize, 1ULL << 40, 1ULL << 31},
        {cudaLimitMallocHeapSize, 1 << 20, 4 << 20},
        {cudaLimitMallocHeapSize, (8 << 20) + 1, (8 << 20) + (64 << 10)},
        {cudaLimitMallocHeapSize, 1ULL << 40, 17681179680},
        {cudaLimitDevRuntimePendingLaunchCount, 1, 32},
        {cudaLimitDevRuntimePendingLaunchCount, 1 << 20, 599186},
        {cudaLimitMaxL2FetchGranularity, 128, 128},
        {cudaLimitMaxL2FetchGranularity, 129, 0},
        {cudaLimitPersistingL2CacheSize, 1, 3276800},
        {cudaLimitPersistingL2CacheSize, 32768000, 32768000},
        {cudaLimitPersistingL2CacheSize, 32768001, 0},
    };
    size_t value;

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const cudaError_t error = cudaDeviceSetLimit(rows[i].limit, rows[i].given);

        SUCCEEDS(cudaDeviceGetLimit(&value, rows[i].limit));
        cr_expect(rows[i].kept ? !error && value == rows[i].kept : error == cudaErrorInvalidValue,
                  "row %zu gives %d and keeps %zu", i, error, value);
    }
}

Test(limits, the_heap_is_fixed_once_a_kernel_can_use_it)
{
    static const char ptx[] =
        ".version 6.3\n.target sm_52\n.address_size 64\n"
        ".extern .func (.param .b64 pointer) malloc(.param .b64 size);\n"
        ".visible .entry allocate(.param .u64 out) {\n"
        "  .reg .b64 p, q; .param .b64 size; .param .b64 pointer;\n"
        "  st.param.b64 [size], 16; call.uni (pointer), malloc, (size);\n"
        "  ld.param.b64 q, [pointer]; ld.param.u64 p, [out]; st.global.u64 [p], q; ret;\n"
        "}\n";
    void *out = device_bytes(8);
    CUmodule module;
    size_t size;

    SUCCEEDS(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    SUCCEEDS(cuModuleLoadData(&module, ptx));
    kernel_run(kernel_named(module, "allocate"), (void *[]){&out});
    EXPECT(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20), cudaErrorInvalidValue);
    SUCCEEDS(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
    EXPECT(size, 16 << 20);
}

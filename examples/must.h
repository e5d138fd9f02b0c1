// The examples stop at the first call that fails, and say why.
#pragma once

#include <cuda_runtime_api.h>
#include <cuemu/cuemu.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>

inline void must(bool succeeded)
{
    if (succeeded)
        return;
    std::fprintf(stderr, "%s\n", cuemu_last_reason());
    std::exit(EXIT_FAILURE);
}

inline void must(cudaError_t error)
{
    must(error == cudaSuccess);
}

inline void must(HRESULT result)
{
    must(SUCCEEDED(result));
}

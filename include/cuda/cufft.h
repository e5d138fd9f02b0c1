/* cuFFT is not emulated. Its result codes are here because the old CUDA SDK's cutil_inline.h,
 * which programs of the legacy era all include, names them. */
#ifndef CUEMU_CUFFT_H
#define CUEMU_CUFFT_H

typedef enum cufftResult_t {
    CUFFT_SUCCESS,
    CUFFT_INVALID_PLAN,
    CUFFT_ALLOC_FAILED,
    CUFFT_INVALID_TYPE,
    CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED,
    CUFFT_SETUP_FAILED,
    CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA,
} cufftResult;

#endif

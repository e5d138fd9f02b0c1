/* Function and variable qualifiers. Outside a CUDA compilation they mean nothing. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDA__
#define CUEMU_LOCATION(where) __attribute__((where))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define CUEMU_LOCATION(where)
#define __launch_bounds__(...)
#endif

#define __host__ CUEMU_LOCATION(host)
#define __device__ CUEMU_LOCATION(device)
#define __global__ CUEMU_LOCATION(global)
#define __shared__ CUEMU_LOCATION(shared)
#define __constant__ CUEMU_LOCATION(constant)
#ifndef __managed__
#define __managed__ CUEMU_LOCATION(managed)
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__

#define CUDARTAPI
#define CUDART_CB

#ifdef __cplusplus
#define CUEMU_DEFAULT(value) = value
#else
#define CUEMU_DEFAULT(value)
#endif

#endif

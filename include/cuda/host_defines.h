/* Function and variable qualifiers. Outside a CUDA compilation they mean nothing. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDA__
#define CUEMU_LOCATION(where) __attribute__((where))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
/* clang has no managed variables in CUDA; `cuemu cc` makes them from this section. */
#define __managed__ __attribute__((device, section("cuemu.managed")))
/* Later clangs have it as a keyword. This spelling also parses where libstdc++ puts the name
 * inside __attribute__. */
#if __clang_major__ < 15
#define __noinline__ __declspec(noinline)
#endif
#else
#define CUEMU_LOCATION(where)
#define __launch_bounds__(...)
#define __managed__
#endif

#define __host__ CUEMU_LOCATION(host)
#define __device__ CUEMU_LOCATION(device)
#define __global__ CUEMU_LOCATION(global)
#define __shared__ CUEMU_LOCATION(shared)
#define __constant__ CUEMU_LOCATION(constant)
#define __grid_constant__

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

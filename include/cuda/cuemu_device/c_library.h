/* The parts of the C library that device code has, apart from mathematics. */
#pragma once

#include "common.h"

extern "C" {
/* clang turns printf into a call of vprintf. */
__device__ int printf(const char *format, ...);
__device__ int vprintf(const char *format, const char *arguments);
__device__ void *malloc(size_t size) noexcept __attribute__((malloc));
__device__ void free(void *pointer) noexcept;
__device__ void __assertfail(const char *condition, const char *file, unsigned line,
                             const char *function, size_t character_size);
}

/* What glibc's assert calls. */
CUEMU_DEVICE void __assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function)
{
    __assertfail(condition, file, line, function, sizeof(char));
}

CUEMU_FORMULA(void *, memcpy, (void *to, const void *from, size_t size),
              __builtin_memcpy(to, from, size))
CUEMU_FORMULA(void *, memset, (void *to, int value, size_t size), __builtin_memset(to, value, size))

CUEMU_DEVICE long long clock64()
{
    long long ticks;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(ticks));
    return ticks;
}

CUEMU_FORMULA(long, clock, (), clock64())

CUEMU_DEVICE void __trap()
{
    asm volatile("trap;");
}

CUEMU_DEVICE void __brkpt()
{
    asm volatile("brkpt;");
}

CUEMU_DEVICE void __nanosleep(unsigned nanoseconds)
{
    asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds) : "memory");
}

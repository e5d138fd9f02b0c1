/* Atomic operations and fences. The _block and _system forms are the plain ones. */
#pragma once

#include "common.h"

#define CUEMU_SCOPES(prefix, type, name, parameters, ...)             \
    prefix CUEMU_FORMULA(type, name, parameters, __VA_ARGS__)         \
    prefix CUEMU_FORMULA(type, name##_block, parameters, __VA_ARGS__) \
    prefix CUEMU_FORMULA(type, name##_system, parameters, __VA_ARGS__)

/* `word` is the type that the built-in is declared with. */
#define CUEMU_ATOMIC(name, type, built_in, word)             \
    CUEMU_SCOPES(, type, name, (type * address, type value), \
                 (type)__nvvm_atom_##built_in((word *)address, (word)value))

#define CUEMU_ATOMIC_BITS(name, operation)               \
    CUEMU_ATOMIC(name, int, operation##_gen_i, int)      \
    CUEMU_ATOMIC(name, unsigned, operation##_gen_i, int) \
    CUEMU_ATOMIC(name, unsigned long long, operation##_gen_ll, long long)

#define CUEMU_ATOMIC_LOGIC(name, operation) \
    CUEMU_ATOMIC_BITS(name, operation)      \
    CUEMU_ATOMIC(name, long long, operation##_gen_ll, long long)

#define CUEMU_ATOMIC_ORDER(name, operation)                      \
    CUEMU_ATOMIC(name, int, operation##_gen_i, int)              \
    CUEMU_ATOMIC(name, unsigned, operation##_gen_ui, unsigned)   \
    CUEMU_ATOMIC(name, long long, operation##_gen_ll, long long) \
    CUEMU_ATOMIC(name, unsigned long long, operation##_gen_ull, unsigned long long)

#define CUEMU_ATOMIC_SWAP(type, built_in, word)                                  \
    CUEMU_SCOPES(, type, atomicCAS, (type * address, type expected, type value), \
                 (type)__nvvm_atom_##built_in((word *)address, (word)expected, (word)value))

CUEMU_ATOMIC_BITS(atomicAdd, add)
CUEMU_ATOMIC_BITS(atomicExch, xchg)
CUEMU_ATOMIC_LOGIC(atomicAnd, and)
CUEMU_ATOMIC_LOGIC(atomicOr, or)
CUEMU_ATOMIC_LOGIC(atomicXor, xor)
CUEMU_ATOMIC_ORDER(atomicMin, min)
CUEMU_ATOMIC_ORDER(atomicMax, max)
CUEMU_ATOMIC(atomicSub, int, sub_gen_i, int)
CUEMU_ATOMIC(atomicSub, unsigned, sub_gen_i, int)
CUEMU_ATOMIC(atomicInc, unsigned, inc_gen_ui, unsigned)
CUEMU_ATOMIC(atomicDec, unsigned, dec_gen_ui, unsigned)
CUEMU_ATOMIC(atomicAdd, float, add_gen_f, float)
CUEMU_ATOMIC_SWAP(int, cas_gen_i, int)
CUEMU_ATOMIC_SWAP(unsigned, cas_gen_i, int)
CUEMU_ATOMIC_SWAP(unsigned long long, cas_gen_ll, long long)

CUEMU_SCOPES(, float, atomicExch, (float *address, float value),
             __builtin_bit_cast(float, atomicExch((int *)address, __builtin_bit_cast(int, value))))
/* Programs older than sm_60 define their own. */
CUEMU_SCOPES(template <class = void>, double, atomicAdd, (double *address, double value),
             __nvvm_atom_add_gen_d(address, value))

CUEMU_REPLACEABLE unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                           unsigned short value)
{
    unsigned short old;
    asm volatile("atom.cas.b16 %0, [%1], %2, %3;"
                 : "=h"(old)
                 : "l"(address), "h"(expected), "h"(value)
                 : "memory");
    return old;
}

CUEMU_FORMULA(void, __threadfence_block, (), __nvvm_membar_cta())
CUEMU_FORMULA(void, __threadfence, (), __nvvm_membar_gl())
CUEMU_FORMULA(void, __threadfence_system, (), __nvvm_membar_sys())

#undef CUEMU_SCOPES
#undef CUEMU_ATOMIC
#undef CUEMU_ATOMIC_BITS
#undef CUEMU_ATOMIC_LOGIC
#undef CUEMU_ATOMIC_ORDER
#undef CUEMU_ATOMIC_SWAP

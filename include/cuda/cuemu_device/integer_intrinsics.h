/* Integer and bit intrinsics, and loads and stores with cache hints. */
#pragma once

#include "common.h"

CUEMU_INSTRUCTION_2(__mul24, "mul24.lo.s32", s32, s32)
CUEMU_INSTRUCTION_2(__umul24, "mul24.lo.u32", u32, u32)
CUEMU_INSTRUCTION_2(__mulhi, "mul.hi.s32", s32, s32)
CUEMU_INSTRUCTION_2(__umulhi, "mul.hi.u32", u32, u32)
CUEMU_INSTRUCTION_2(__mul64hi, "mul.hi.s64", s64, s64)
CUEMU_INSTRUCTION_2(__umul64hi, "mul.hi.u64", u64, u64)
CUEMU_INSTRUCTION_3(__sad, "sad.s32", u32, s32)
CUEMU_INSTRUCTION_3(__usad, "sad.u32", u32, u32)
CUEMU_INSTRUCTION_1(__clz, "clz.b32", s32, s32)
CUEMU_INSTRUCTION_1(__clzll, "clz.b64", s32, s64)
CUEMU_INSTRUCTION_1(__popc, "popc.b32", s32, u32)
CUEMU_INSTRUCTION_1(__popcll, "popc.b64", s32, u64)
CUEMU_INSTRUCTION_1(__brev, "brev.b32", u32, u32)
CUEMU_INSTRUCTION_1(__brevll, "brev.b64", u64, u64)
CUEMU_INSTRUCTION_3(__funnelshift_l, "shf.l.wrap.b32", u32, u32)
CUEMU_INSTRUCTION_3(__funnelshift_lc, "shf.l.clamp.b32", u32, u32)
CUEMU_INSTRUCTION_3(__funnelshift_r, "shf.r.wrap.b32", u32, u32)
CUEMU_INSTRUCTION_3(__funnelshift_rc, "shf.r.clamp.b32", u32, u32)
CUEMU_INSTRUCTION_3(__fns, "fns.b32", u32, u32)

/* prmt would read the fourth bit of each selector as "extend the sign". */
CUEMU_FORMULA(unsigned, __byte_perm, (unsigned a, unsigned b, unsigned selectors),
              __nvvm_prmt(a, b, selectors & 0x7777))
CUEMU_FORMULA(int, __ffs, (int x), __builtin_ffs(x))
CUEMU_FORMULA(int, __ffsll, (long long x), __builtin_ffsll(x))
CUEMU_FORMULA(int, __hadd, (int a, int b), (a & b) + ((a ^ b) >> 1))
CUEMU_FORMULA(int, __rhadd, (int a, int b), (a | b) - ((a ^ b) >> 1))
CUEMU_FORMULA(unsigned, __uhadd, (unsigned a, unsigned b), (a & b) + ((a ^ b) >> 1))
CUEMU_FORMULA(unsigned, __urhadd, (unsigned a, unsigned b), (a | b) - ((a ^ b) >> 1))

#define CUEMU_DOT_PRODUCT(name, instruction, type, first, second)                    \
    CUEMU_INSTRUCTION_3(name, instruction "." #type "." #type, type, type)           \
    CUEMU_FORMULA(CUEMU_TYPE_##type, name, (first a, second b, CUEMU_TYPE_##type c), \
                  name(__builtin_bit_cast(CUEMU_TYPE_##type, a),                     \
                       __builtin_bit_cast(CUEMU_TYPE_##type, b), c))

CUEMU_DOT_PRODUCT(__dp4a, "dp4a", s32, char4, char4)
CUEMU_DOT_PRODUCT(__dp4a, "dp4a", u32, uchar4, uchar4)
CUEMU_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", s32, short2, char4)
CUEMU_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", u32, ushort2, uchar4)
CUEMU_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", s32, short2, char4)
CUEMU_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", u32, ushort2, uchar4)

#undef CUEMU_DOT_PRODUCT

/* Names from before CUDA 12 */
#define CUEMU_OLD_NAME(type, name, intrinsic) \
    template <class = void> CUEMU_FORMULA(type, name, (type a, type b), intrinsic(a, b))

CUEMU_OLD_NAME(int, mul24, __mul24)
CUEMU_OLD_NAME(unsigned, umul24, __umul24)
CUEMU_OLD_NAME(int, mulhi, __mulhi)
CUEMU_OLD_NAME(unsigned, mulhi, __umulhi)

#undef CUEMU_OLD_NAME

/* There are no caches. The empty asm keeps a polling loop from reading only once. */
template <class Item>
CUEMU_FORMULA(Item, __ldg, (const Item *address), *address)

#define CUEMU_HINTED(load, store)                                                             \
    template <class Item> CUEMU_DEVICE Item load(const Item *address)                         \
    {                                                                                         \
        asm volatile("" : : : "memory");                                                      \
        return *address;                                                                      \
    }                                                                                         \
    template <class Item>                                                                     \
    CUEMU_DEVICE void store(Item *address, typename __cuemu::only_if<true, Item>::type value) \
    {                                                                                         \
        *address = value;                                                                     \
        asm volatile("" : : : "memory");                                                      \
    }

// clang-format off
CUEMU_HINTED(__ldca, __stwb)
CUEMU_HINTED(__ldcg, __stcg)
CUEMU_HINTED(__ldcs, __stcs)
CUEMU_HINTED(__ldcv, __stwt)
template <class Item> CUEMU_FORMULA(Item, __ldlu, (const Item *address), __ldcs(address))

#undef CUEMU_HINTED

CUEMU_FORMULA(unsigned, __isGlobal, (const void *address), __nvvm_isspacep_global(address))
CUEMU_FORMULA(unsigned, __isShared, (const void *address), __nvvm_isspacep_shared(address))
CUEMU_FORMULA(unsigned, __isConstant, (const void *address), __nvvm_isspacep_const(address))
CUEMU_FORMULA(unsigned, __isLocal, (const void *address), __nvvm_isspacep_local(address))
    // clang-format on

/* Barriers, and the votes, shuffles, matches and reductions of a warp. clang has __syncthreads. */
#pragma once

#include "common.h"

CUEMU_FORMULA(int, __syncthreads_count, (int predicate), __nvvm_bar0_popc(predicate))
CUEMU_FORMULA(int, __syncthreads_and, (int predicate), __nvvm_bar0_and(predicate))
CUEMU_FORMULA(int, __syncthreads_or, (int predicate), __nvvm_bar0_or(predicate))
CUEMU_FORMULA(void, __syncwarp, (unsigned mask = 0xffffffff), __nvvm_bar_warp_sync(mask))

CUEMU_DEVICE unsigned __activemask()
{
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}

/* The forms without a mask, from before sm_70, take the threads that are there. */
#define CUEMU_VOTE(type, name)                                           \
    CUEMU_FORMULA(type, __##name##_sync, (unsigned mask, int predicate), \
                  __nvvm_vote_##name##_sync(mask, predicate))            \
    template <class = void>                                              \
    CUEMU_FORMULA(type, __##name, (int predicate), __##name##_sync(__activemask(), predicate))

CUEMU_VOTE(int, all)
CUEMU_VOTE(int, any)
CUEMU_VOTE(int, uni)
CUEMU_VOTE(unsigned, ballot)

#undef CUEMU_VOTE

namespace __cuemu
{

enum shuffle_mode { shuffle_index, shuffle_up, shuffle_down, shuffle_xor };

template <shuffle_mode mode, class Value>
CUEMU_DEVICE Value shuffle(unsigned mask, Value value, int lane, int width)
{
    /* The high byte splits the warp into segments, and the low byte is the last lane to read. */
    const int limits = (32 - width) << 8 | (mode == shuffle_up ? 0 : 31);
    int words[(sizeof(Value) + 3) / 4] = {};

    __builtin_memcpy(words, &value, sizeof(value));
    for (int &word : words)
        word = mode == shuffle_index  ? __nvvm_shfl_sync_idx_i32(mask, word, lane, limits)
               : mode == shuffle_up   ? __nvvm_shfl_sync_up_i32(mask, word, lane, limits)
               : mode == shuffle_down ? __nvvm_shfl_sync_down_i32(mask, word, lane, limits)
                                      : __nvvm_shfl_sync_bfly_i32(mask, word, lane, limits);
    return bits_cast<Value>(words);
}

template <class Value> CUEMU_DEVICE unsigned match_any(unsigned mask, Value value)
{
    unsigned long long bits = 0;
    unsigned lanes;

    __builtin_memcpy(&bits, &value, sizeof(value));
    asm volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(bits), "r"(mask));
    return lanes;
}

} // namespace __cuemu

#define CUEMU_SHUFFLE(type, name, mode)                                                     \
    CUEMU_FORMULA(type, name##_sync, (unsigned mask, type value, int lane, int width = 32), \
                  __cuemu::shuffle<__cuemu::shuffle_##mode>(mask, value, lane, width))      \
    template <class = void>                                                                 \
    CUEMU_FORMULA(type, name, (type value, int lane, int width = 32),                       \
                  name##_sync(__activemask(), value, lane, width))

/* cuda_fp16.h uses this too. */
#define CUEMU_SHUFFLES(type)               \
    CUEMU_SHUFFLE(type, __shfl, index)     \
    CUEMU_SHUFFLE(type, __shfl_up, up)     \
    CUEMU_SHUFFLE(type, __shfl_down, down) \
    CUEMU_SHUFFLE(type, __shfl_xor, xor)

#define CUEMU_WARP_CALLS(type)                                                                    \
    CUEMU_SHUFFLES(type)                                                                          \
    CUEMU_FORMULA(unsigned, __match_any_sync, (unsigned mask, type value),                        \
                  __cuemu::match_any(mask, value))                                                \
    CUEMU_FORMULA(unsigned, __match_all_sync, (unsigned mask, type value, int *all_match),        \
                  (*all_match = __cuemu::match_any(mask, value) == __ballot_sync(mask, 1)) ? mask \
                                                                                           : 0)

CUEMU_WARP_CALLS(int)
CUEMU_WARP_CALLS(unsigned)
CUEMU_WARP_CALLS(long)
CUEMU_WARP_CALLS(unsigned long)
CUEMU_WARP_CALLS(long long)
CUEMU_WARP_CALLS(unsigned long long)
CUEMU_WARP_CALLS(float)
CUEMU_WARP_CALLS(double)

#undef CUEMU_WARP_CALLS

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define CUEMU_REDUCTION(type, name, suffix)                             \
    CUEMU_DEVICE type __reduce_##name##_sync(unsigned mask, type value) \
    {                                                                   \
        type result;                                                    \
        asm volatile("redux.sync." #name suffix " %0, %1, %2;"          \
                     : "=r"(result)                                     \
                     : "r"(value), "r"(mask));                          \
        return result;                                                  \
    }

CUEMU_REDUCTION(int, add, ".s32")
CUEMU_REDUCTION(int, min, ".s32")
CUEMU_REDUCTION(int, max, ".s32")
CUEMU_REDUCTION(unsigned, add, ".u32")
CUEMU_REDUCTION(unsigned, min, ".u32")
CUEMU_REDUCTION(unsigned, max, ".u32")
CUEMU_REDUCTION(unsigned, and, ".b32")
CUEMU_REDUCTION(unsigned, or, ".b32")
CUEMU_REDUCTION(unsigned, xor, ".b32")

#undef CUEMU_REDUCTION
#endif

/* What the device headers are written with. */
#pragma once

#include "../host_defines.h"

/* nodebug gives the inlined code its caller's line, so that a fault names the user's source. */
#define CUEMU_INLINE inline __attribute__((always_inline, nodebug))
#define CUEMU_DEVICE static __device__ CUEMU_INLINE
#define CUEMU_ANYWHERE static __host__ __device__ CUEMU_INLINE

/* For a name that some CUDA versions lack. A program's own function wins over a template. */
#define CUEMU_REPLACEABLE template <class = void> CUEMU_DEVICE

#ifdef __CUEMU_FLUSH_DENORMALS__
#define CUEMU_FTZ ".ftz"
#else
#define CUEMU_FTZ ""
#endif

/* PTX registers by their size: the C type and the asm constraint. */
#define CUEMU_TYPE_f32 float
#define CUEMU_TYPE_f64 double
#define CUEMU_TYPE_s32 int
#define CUEMU_TYPE_u32 unsigned int
#define CUEMU_TYPE_s64 long long
#define CUEMU_TYPE_u64 unsigned long long
#define CUEMU_TYPE_u16 unsigned short
#define CUEMU_REGISTER_f32 "f"
#define CUEMU_REGISTER_f64 "d"
#define CUEMU_REGISTER_s32 "r"
#define CUEMU_REGISTER_u32 "r"
#define CUEMU_REGISTER_s64 "l"
#define CUEMU_REGISTER_u64 "l"
#define CUEMU_REGISTER_u16 "h"

/*
 * A function that is one instruction. clang's own built-ins will not do: its optimiser turns
 * several back into plain arithmetic, and then fuses or folds what must be kept apart.
 */
#define CUEMU_INSTRUCTION_1(name, instruction, out, in)                                          \
    CUEMU_DEVICE CUEMU_TYPE_##out name(CUEMU_TYPE_##in a)                                        \
    {                                                                                            \
        CUEMU_TYPE_##out result;                                                                 \
        asm(instruction " %0, %1;" : "=" CUEMU_REGISTER_##out(result) : CUEMU_REGISTER_##in(a)); \
        return result;                                                                           \
    }

#define CUEMU_INSTRUCTION_2(name, instruction, out, in)                      \
    CUEMU_DEVICE CUEMU_TYPE_##out name(CUEMU_TYPE_##in a, CUEMU_TYPE_##in b) \
    {                                                                        \
        CUEMU_TYPE_##out result;                                             \
        asm(instruction " %0, %1, %2;"                                       \
            : "=" CUEMU_REGISTER_##out(result)                               \
            : CUEMU_REGISTER_##in(a), CUEMU_REGISTER_##in(b));               \
        return result;                                                       \
    }

/* The third operand has the type of the result. */
#define CUEMU_INSTRUCTION_3(name, instruction, out, in)                                          \
    CUEMU_DEVICE CUEMU_TYPE_##out name(CUEMU_TYPE_##in a, CUEMU_TYPE_##in b, CUEMU_TYPE_##out c) \
    {                                                                                            \
        CUEMU_TYPE_##out result;                                                                 \
        asm(instruction " %0, %1, %2, %3;"                                                       \
            : "=" CUEMU_REGISTER_##out(result)                                                   \
            : CUEMU_REGISTER_##in(a), CUEMU_REGISTER_##in(b), CUEMU_REGISTER_##out(c));          \
        return result;                                                                           \
    }

/* A device function that is one expression. */
#define CUEMU_FORMULA(type, name, parameters, ...) \
    CUEMU_DEVICE type name parameters              \
    {                                              \
        return __VA_ARGS__;                        \
    }

#define CUEMU_UNWRAP(...) __VA_ARGS__

namespace __cuemu
{

template <bool condition, class Type> struct only_if {
};

template <class Type> struct only_if<true, Type> {
    typedef Type type;
};

template <class To, class From> CUEMU_ANYWHERE To bits_cast(const From &from)
{
    static_assert(sizeof(To) <= sizeof(From), "the source has too few bytes");
    To to;
    __builtin_memcpy((void *)&to, &from, sizeof(to));
    return to;
}

} // namespace __cuemu

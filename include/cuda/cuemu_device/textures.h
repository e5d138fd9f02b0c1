/* Texture fetches, through objects and through texture<> references. */
#pragma once

#include "common.h"

namespace __cuemu
{

/* In device code a reference is its handle, though C++ sees a class. */
template <class Reference>
CUEMU_DEVICE unsigned long long handle_from_reference(Reference reference)
{
    unsigned long long handle = 0;
#ifdef __CUDA_ARCH__
    asm("mov.b64 %0, %1;" : "=l"(handle) : "l"(reference));
#endif
    return handle;
}

/* The four registers that a fetch fills, for a kind of channel. */
template <cudaChannelFormatKind kind> struct fetched {
    static_assert(kind != cudaChannelFormatKindNone,
                  "a texel is 1, 2 or 4 of char, short, int (signed or unsigned) or float");
    typedef float4 type;
};

template <> struct fetched<cudaChannelFormatKindSigned> {
    typedef int4 type;
};

template <> struct fetched<cudaChannelFormatKindUnsigned> {
    typedef uint4 type;
};

template <class Texel, class Registers> CUEMU_DEVICE Texel texel_from_registers(Registers registers)
{
    typename texel<Texel>::quadruple channels;

    channels.x = registers.x;
    channels.y = registers.y;
    channels.z = registers.z;
    channels.w = registers.w;
    return bits_cast<Texel>(channels);
}

/* What a reference of `Texel` gives in a read mode. */
template <class Texel, cudaTextureReadMode mode> struct read_as {
    typedef Texel type;
};

#define CUEMU_NORMALIZED(from, to)                                  \
    template <> struct read_as<from, cudaReadModeNormalizedFloat> { \
        typedef to type;                                            \
    };

#define CUEMU_NORMALIZED_FAMILY(scalar, prefix) \
    CUEMU_NORMALIZED(scalar, float)             \
    CUEMU_NORMALIZED(prefix##1, float1)         \
    CUEMU_NORMALIZED(prefix##2, float2)         \
    CUEMU_NORMALIZED(prefix##4, float4)

CUEMU_NORMALIZED(char, float)
CUEMU_NORMALIZED_FAMILY(signed char, char)
CUEMU_NORMALIZED_FAMILY(unsigned char, uchar)
CUEMU_NORMALIZED_FAMILY(short, short)
CUEMU_NORMALIZED_FAMILY(unsigned short, ushort)

#undef CUEMU_NORMALIZED
#undef CUEMU_NORMALIZED_FAMILY

} // namespace __cuemu

#define CUEMU_FETCH_INTO(vector, type, name, opcode, operands, parameters, ...)              \
    CUEMU_DEVICE void name(vector &out, cudaTextureObject_t object, CUEMU_UNWRAP parameters) \
    {                                                                                        \
        asm(opcode ".v4." #type operands                                                     \
            : "=" CUEMU_REGISTER_##type(out.x), "=" CUEMU_REGISTER_##type(out.y),            \
              "=" CUEMU_REGISTER_##type(out.z), "=" CUEMU_REGISTER_##type(out.w)             \
            : "l"(object), __VA_ARGS__);                                                     \
    }

/* In `address`, %5 and up are the inputs, which come last. */
#define CUEMU_FETCH_INSTRUCTION(name, opcode, coordinate, address, parameters, ...)           \
    namespace __cuemu                                                                         \
    {                                                                                         \
    CUEMU_FETCH_INTO(float4, f32, name, opcode, coordinate " {%0, %1, %2, %3}, " address ";", \
                     parameters, __VA_ARGS__)                                                 \
    CUEMU_FETCH_INTO(int4, s32, name, opcode, coordinate " {%0, %1, %2, %3}, " address ";",   \
                     parameters, __VA_ARGS__)                                                 \
    CUEMU_FETCH_INTO(uint4, u32, name, opcode, coordinate " {%0, %1, %2, %3}, " address ";",  \
                     parameters, __VA_ARGS__)                                                 \
    }

/* The two forms for an object: one returns the texel and the other stores it. */
#define CUEMU_FETCH_FROM_OBJECT(name, parameters, arguments)                                  \
    template <class Texel>                                                                    \
    CUEMU_DEVICE Texel name(cudaTextureObject_t object, CUEMU_UNWRAP parameters)              \
    {                                                                                         \
        typename __cuemu::fetched<__cuemu::texel<Texel>::kind>::type registers;               \
        __cuemu::fetch_##name(registers, object, CUEMU_UNWRAP arguments);                     \
        return __cuemu::texel_from_registers<Texel>(registers);                               \
    }                                                                                         \
    template <class Texel>                                                                    \
    CUEMU_DEVICE void name(Texel *texel, cudaTextureObject_t object, CUEMU_UNWRAP parameters) \
    {                                                                                         \
        *texel = name<Texel>(object, CUEMU_UNWRAP arguments);                                 \
    }

#define CUEMU_FETCH_BY(coordinate, name, shape, opcode, address, parameters, arguments, ...)    \
    CUEMU_FETCH_INSTRUCTION(fetch_##name, opcode, coordinate, address, parameters, __VA_ARGS__) \
    CUEMU_FETCH_FROM_OBJECT(name, parameters, arguments)                                        \
    template <class Texel, cudaTextureReadMode mode,                                            \
              class Result = typename __cuemu::read_as<Texel, mode>::type>                      \
    CUEMU_FORMULA(                                                                              \
        Result, name,                                                                           \
        (texture<Texel, cudaTextureType##shape, mode> reference, CUEMU_UNWRAP parameters),      \
        name<Result>(__cuemu::handle_from_reference(reference), CUEMU_UNWRAP arguments))

#define CUEMU_FETCH(...) CUEMU_FETCH_BY(".f32", __VA_ARGS__)

/* The plain fetch, and the one at a level of detail, which is the input numbered `level`. */
#define CUEMU_FETCHES(shape, geometry, place, level, parameters, arguments, ...)              \
    CUEMU_FETCH(tex##shape, shape, "tex." geometry, "[%4, " place "]", parameters, arguments, \
                __VA_ARGS__)                                                                  \
    CUEMU_FETCH(tex##shape##Lod, shape, "tex.level." geometry, "[%4, " place "], " level,     \
                (CUEMU_UNWRAP parameters, float detail), (CUEMU_UNWRAP arguments, detail),    \
                __VA_ARGS__, "f"(detail))

#define CUEMU_GRADIENT_float(d) "f"(d)
#define CUEMU_GRADIENT_float2(d) "f"(d.x), "f"(d.y)
#define CUEMU_GRADIENT_float4(d) "f"(d.x), "f"(d.y), "f"(d.z)

#define CUEMU_SHAPE(shape, geometry, place, level, gradient, gradients, parameters, arguments, \
                    ...)                                                                       \
    CUEMU_FETCHES(shape, geometry, place, level, parameters, arguments, __VA_ARGS__)           \
    CUEMU_FETCH(tex##shape##Grad, shape, "tex.grad." geometry, "[%4, " place "], " gradients,  \
                (CUEMU_UNWRAP parameters, gradient dx, gradient dy),                           \
                (CUEMU_UNWRAP arguments, dx, dy), __VA_ARGS__, CUEMU_GRADIENT_##gradient(dx),  \
                CUEMU_GRADIENT_##gradient(dy))

CUEMU_FETCH_BY(".s32", tex1Dfetch, 1D, "tex.1d", "[%4, {%5}]", (int x), (x), "r"(x))

CUEMU_SHAPE(1D, "1d", "{%5}", "%6", float, "{%6}, {%7}", (float x), (x), "f"(x))
CUEMU_SHAPE(2D, "2d", "{%5, %6}", "%7", float2, "{%7, %8}, {%9, %10}", (float x, float y), (x, y),
            "f"(x), "f"(y))
CUEMU_SHAPE(3D, "3d", "{%5, %6, %7, %7}", "%8", float4, "{%8, %9, %10, %10}, {%11, %12, %13, %13}",
            (float x, float y, float z), (x, y, z), "f"(x), "f"(y), "f"(z))
CUEMU_SHAPE(1DLayered, "a1d", "{%5, %6}", "%7", float, "{%7}, {%8}", (float x, int layer),
            (x, layer), "r"(layer), "f"(x))
CUEMU_SHAPE(2DLayered, "a2d", "{%5, %6, %7, %7}", "%8", float2, "{%8, %9}, {%10, %11}",
            (float x, float y, int layer), (x, y, layer), "r"(layer), "f"(x), "f"(y))
CUEMU_SHAPE(Cubemap, "cube", "{%5, %6, %7, %7}", "%8", float4,
            "{%8, %9, %10, %10}, {%11, %12, %13, %13}", (float x, float y, float z), (x, y, z),
            "f"(x), "f"(y), "f"(z))
CUEMU_SHAPE(CubemapLayered, "acube", "{%5, %6, %7, %8}", "%9", float4,
            "{%9, %10, %11, %11}, {%12, %13, %14, %14}", (float x, float y, float z, int layer),
            (x, y, z, layer), "r"(layer), "f"(x), "f"(y), "f"(z))

#define CUEMU_GATHER(channel)                                                                   \
    CUEMU_FETCH_INSTRUCTION(gather_##channel, "tld4." #channel ".2d", ".f32", "[%4, {%5, %6}]", \
                            (float x, float y), "f"(x), "f"(y))

CUEMU_GATHER(r)
CUEMU_GATHER(g)
CUEMU_GATHER(b)
CUEMU_GATHER(a)

namespace __cuemu
{
template <class Registers>
CUEMU_FORMULA(void, fetch_tex2Dgather,
              (Registers & out, cudaTextureObject_t object, float x, float y, int channel),
              channel == 0   ? gather_r(out, object, x, y)
              : channel == 1 ? gather_g(out, object, x, y)
              : channel == 2 ? gather_b(out, object, x, y)
                             : gather_a(out, object, x, y))
} // namespace __cuemu

CUEMU_FETCH_FROM_OBJECT(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel))

template <
    class Texel, cudaTextureReadMode mode,
    class Result = typename __cuemu::texel<typename __cuemu::read_as<Texel, mode>::type>::quadruple>
CUEMU_FORMULA(Result, tex2Dgather,
              (texture<Texel, cudaTextureType2D, mode> reference, float x, float y,
               int channel = 0),
              tex2Dgather<Result>(__cuemu::handle_from_reference(reference), x, y, channel))

#undef CUEMU_FETCH_INTO
#undef CUEMU_FETCH_INSTRUCTION
#undef CUEMU_FETCH_FROM_OBJECT
#undef CUEMU_FETCH_BY
#undef CUEMU_FETCH
#undef CUEMU_FETCHES
#undef CUEMU_GRADIENT_float
#undef CUEMU_GRADIENT_float2
#undef CUEMU_GRADIENT_float4
#undef CUEMU_SHAPE
#undef CUEMU_GATHER

/* Surface loads and stores, through objects and through surface<> references. x counts bytes. */
#pragma once

#include "textures.h"

namespace __cuemu
{

/* The registers that carry a texel of `size` bytes. */
template <size_t size> struct surface_registers {
    static_assert(size == 1 || size == 2 || size == 4 || size == 8 || size == 16,
                  "a surface is read and written 1, 2, 4, 8 or 16 bytes at a time");
    unsigned words[4];
    unsigned short narrow;
};

template <class Texel>
CUEMU_DEVICE surface_registers<sizeof(Texel)> registers_from_texel(Texel texel)
{
    surface_registers<sizeof(Texel)> registers = {};

    __builtin_memcpy(sizeof(Texel) < 4 ? (void *)&registers.narrow : registers.words, &texel,
                     sizeof(texel));
    return registers;
}

template <class Texel>
CUEMU_DEVICE Texel texel_from_surface(surface_registers<sizeof(Texel)> registers)
{
    return sizeof(Texel) < 4 ? bits_cast<Texel>(uint4{registers.narrow})
                             : bits_cast<Texel>(registers.words);
}

} // namespace __cuemu

#define CUEMU_BY_BOUNDARY(before, after, ...)             \
    if (boundary == cudaBoundaryModeZero)                 \
        asm volatile(before ".zero " after __VA_ARGS__);  \
    else if (boundary == cudaBoundaryModeClamp)           \
        asm volatile(before ".clamp " after __VA_ARGS__); \
    else                                                  \
        asm volatile(before ".trap " after __VA_ARGS__);

#define CUEMU_PLACE [object] "l"(object), [x] "r"(x), [y] "r"(y), [z] "r"(z)

#define CUEMU_NARROW(mode) mode "h"(data.narrow)
#define CUEMU_ONE_WORD(mode) mode "r"(data.words[0])
#define CUEMU_TWO_WORDS(mode) CUEMU_ONE_WORD(mode), mode "r"(data.words[1])
#define CUEMU_FOUR_WORDS(mode) \
    CUEMU_TWO_WORDS(mode), mode "r"(data.words[2]), mode "r"(data.words[3])

#define CUEMU_SURFACE_SIZE(geometry, place, size, type, list, OPERANDS)                          \
    CUEMU_DEVICE void load_##geometry(surface_registers<size> &data, cudaSurfaceObject_t object, \
                                      cudaSurfaceBoundaryMode boundary, int x, int y = 0,        \
                                      int z = 0){CUEMU_BY_BOUNDARY(                              \
        "suld.b." #geometry type, list ", [%[object], " place "];",                              \
        : OPERANDS("=")                                                                          \
        : CUEMU_PLACE                                                                            \
        : "memory")} CUEMU_DEVICE void store_##geometry(surface_registers<size> data,            \
                                                        cudaSurfaceObject_t object,              \
                                                        cudaSurfaceBoundaryMode boundary, int x, \
                                                        int y = 0, int z = 0)                    \
    {                                                                                            \
        CUEMU_BY_BOUNDARY("sust.b." #geometry type, "[%[object], " place "], " list ";",         \
                          :                                                                      \
                          : OPERANDS(""), CUEMU_PLACE                                            \
                          : "memory")                                                            \
    }

#define CUEMU_SURFACE_GEOMETRY(geometry, place)                                    \
    CUEMU_SURFACE_SIZE(geometry, place, 1, ".b8", "{%0}", CUEMU_NARROW)            \
    CUEMU_SURFACE_SIZE(geometry, place, 2, ".b16", "{%0}", CUEMU_NARROW)           \
    CUEMU_SURFACE_SIZE(geometry, place, 4, ".b32", "{%0}", CUEMU_ONE_WORD)         \
    CUEMU_SURFACE_SIZE(geometry, place, 8, ".v2.b32", "{%0, %1}", CUEMU_TWO_WORDS) \
    CUEMU_SURFACE_SIZE(geometry, place, 16, ".v4.b32", "{%0, %1, %2, %3}", CUEMU_FOUR_WORDS)

namespace __cuemu
{
CUEMU_SURFACE_GEOMETRY(1d, "{%[x]}")
CUEMU_SURFACE_GEOMETRY(2d, "{%[x], %[y]}")
CUEMU_SURFACE_GEOMETRY(3d, "{%[x], %[y], %[z], %[z]}")
CUEMU_SURFACE_GEOMETRY(a1d, "{%[y], %[x]}")
CUEMU_SURFACE_GEOMETRY(a2d, "{%[z], %[x], %[y], %[y]}")
} // namespace __cuemu

#define CUEMU_BOUNDARY cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap

/* `source` declares an object or a reference, and `handle` gets its handle. */
#define CUEMU_SURFACE_CALLS(shape, geometry, parameters, arguments, types, source, handle) \
    template <CUEMU_UNWRAP types>                                                          \
    CUEMU_DEVICE Texel surf##shape##read(CUEMU_UNWRAP source, CUEMU_UNWRAP parameters,     \
                                         CUEMU_BOUNDARY)                                   \
    {                                                                                      \
        __cuemu::surface_registers<sizeof(Texel)> data = {};                               \
        __cuemu::load_##geometry(data, handle, boundary, CUEMU_UNWRAP arguments);          \
        return __cuemu::texel_from_surface<Texel>(data);                                   \
    }                                                                                      \
    template <CUEMU_UNWRAP types>                                                          \
    CUEMU_DEVICE void surf##shape##read(Texel *texel, CUEMU_UNWRAP source,                 \
                                        CUEMU_UNWRAP parameters, CUEMU_BOUNDARY)           \
    {                                                                                      \
        *texel = surf##shape##read<Texel>(handle, CUEMU_UNWRAP arguments, boundary);       \
    }                                                                                      \
    template <CUEMU_UNWRAP types>                                                          \
    CUEMU_DEVICE void surf##shape##write(Texel texel, CUEMU_UNWRAP source,                 \
                                         CUEMU_UNWRAP parameters, CUEMU_BOUNDARY)          \
    {                                                                                      \
        __cuemu::store_##geometry(__cuemu::registers_from_texel(texel), handle, boundary,  \
                                  CUEMU_UNWRAP arguments);                                 \
    }

#define CUEMU_SURFACE(shape, geometry, parameters, arguments)                                  \
    CUEMU_SURFACE_CALLS(shape, geometry, parameters, arguments, (class Texel),                 \
                        (cudaSurfaceObject_t object), object)                                  \
    CUEMU_SURFACE_CALLS(shape, geometry, parameters, arguments, (class Texel, class Declared), \
                        (surface<Declared, cudaSurfaceType##shape> reference),                 \
                        __cuemu::handle_from_reference(reference))

CUEMU_SURFACE(1D, 1d, (int x), (x))
CUEMU_SURFACE(2D, 2d, (int x, int y), (x, y))
CUEMU_SURFACE(3D, 3d, (int x, int y, int z), (x, y, z))
CUEMU_SURFACE(1DLayered, a1d, (int x, int layer), (x, layer))
CUEMU_SURFACE(2DLayered, a2d, (int x, int y, int layer), (x, y, layer))
CUEMU_SURFACE(Cubemap, a2d, (int x, int y, int face), (x, y, face))
CUEMU_SURFACE(CubemapLayered, a2d, (int x, int y, int layer_face), (x, y, layer_face))

#undef CUEMU_BY_BOUNDARY
#undef CUEMU_PLACE
#undef CUEMU_NARROW
#undef CUEMU_ONE_WORD
#undef CUEMU_TWO_WORDS
#undef CUEMU_FOUR_WORDS
#undef CUEMU_SURFACE_SIZE
#undef CUEMU_SURFACE_GEOMETRY
#undef CUEMU_BOUNDARY
#undef CUEMU_SURFACE_CALLS
#undef CUEMU_SURFACE

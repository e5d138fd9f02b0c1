/* make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define CUEMU_MAKER(name, parameters, ...)                            \
    static __inline__ __host__ __device__ name make_##name parameters \
    {                                                                 \
        const name made = {__VA_ARGS__};                              \
        return made;                                                  \
    }

#define CUEMU_QUADRUPLE_MAKER(name, element) \
    CUEMU_MAKER(name, (element x, element y, element z, element w), x, y, z, w)

#define CUEMU_MAKERS(prefix, element)                                  \
    CUEMU_MAKER(prefix##1, (element x), x)                             \
    CUEMU_MAKER(prefix##2, (element x, element y), x, y)               \
    CUEMU_MAKER(prefix##3, (element x, element y, element z), x, y, z) \
    CUEMU_QUADRUPLE_MAKER(prefix##4, element)

#define CUEMU_ALIGNED_MAKERS(prefix, element)     \
    CUEMU_QUADRUPLE_MAKER(prefix##4_16a, element) \
    CUEMU_QUADRUPLE_MAKER(prefix##4_32a, element)

CUEMU_NARROW_VECTORS(CUEMU_MAKERS)
CUEMU_WIDE_VECTORS(CUEMU_MAKERS)
CUEMU_WIDE_VECTORS(CUEMU_ALIGNED_MAKERS)

#undef CUEMU_MAKER
#undef CUEMU_QUADRUPLE_MAKER
#undef CUEMU_MAKERS
#undef CUEMU_ALIGNED_MAKERS

#endif

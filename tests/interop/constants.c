/* The numbers that the reference pages give for the legacy enumerations. */
#include "rig/rig.h"

#define EXPECT_RUN(first, second, third) cr_expect((first) == 0 && (second) == 1 && (third) == 2)

Test(constants, map_and_register_flags)
{
    EXPECT_RUN(cudaD3D9MapFlagsNone, cudaD3D9MapFlagsReadOnly, cudaD3D9MapFlagsWriteDiscard);
    EXPECT_RUN(cudaD3D10MapFlagsNone, cudaD3D10MapFlagsReadOnly, cudaD3D10MapFlagsWriteDiscard);
    EXPECT_RUN(CU_D3D9_MAPRESOURCE_FLAGS_NONE, CU_D3D9_MAPRESOURCE_FLAGS_READONLY,
               CU_D3D9_MAPRESOURCE_FLAGS_WRITEDISCARD);
    EXPECT_RUN(CU_D3D10_MAPRESOURCE_FLAGS_NONE, CU_D3D10_MAPRESOURCE_FLAGS_READONLY,
               CU_D3D10_MAPRESOURCE_FLAGS_WRITEDISCARD);
    cr_expect(cudaD3D9RegisterFlagsNone == 0 && cudaD3D9RegisterFlagsArray == 1);
    cr_expect(cudaD3D10RegisterFlagsNone == 0 && cudaD3D10RegisterFlagsArray == 1);
    cr_expect(CU_D3D9_REGISTER_FLAGS_NONE == 0 && CU_D3D9_REGISTER_FLAGS_ARRAY == 1);
    cr_expect(CU_D3D10_REGISTER_FLAGS_NONE == 0 && CU_D3D10_REGISTER_FLAGS_ARRAY == 1);
}

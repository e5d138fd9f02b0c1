#include "ramp.h"
#include "texture.h"

#include <cuemu/gtest.h>

TEST(Ramp, TidiesUpWhenACallFails)
{
    ID3D10Resource *texture = texture_create(DXGI_FORMAT_R32_FLOAT);
    cuemu_resource_state state;

    ASSERT_TRUE(cuemu_fail_call("cudaD3D10ResourceGetMappedPitch", 1, cudaErrorUnknown));
    EXPECT_EQ(ramp_draw(texture), cudaErrorUnknown);
    ASSERT_TRUE(cuemu_query_resource(texture, &state));
    EXPECT_EQ(state.registrations, 0u);
    EXPECT_EQ(ramp_draw(texture), cudaSuccess) << cuemu_last_reason();
    texture->Release();
}

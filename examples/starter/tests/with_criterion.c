#include "ramp.h"
#include "texture.h"

#include <cuemu/criterion.h>

Test(ramp, reaches_the_far_corner)
{
    static float texels[HEIGHT][WIDTH];
    ID3D10Resource *texture = texture_create(DXGI_FORMAT_R32_FLOAT);

    cr_assert_eq(ramp_draw(texture), cudaSuccess, "%s", cuemu_last_reason());
    cr_assert(cuemu_read_subresource(texture, 0, texels, sizeof texels));
    cr_expect_eq(texels[HEIGHT - 1][WIDTH - 1], 19149);
    texture->lpVtbl->Release(texture);
}

Test(ramp, passes_on_a_refusal)
{
    ID3D10Resource *texture = texture_create(DXGI_FORMAT_R32_TYPELESS);

    cr_expect_eq(ramp_draw(texture), cudaErrorUnknown);
    texture->lpVtbl->Release(texture);
}

/* Failures that people report because the code alone tells them nothing. */
#include "findings/mistake.h"

#define TYPELESS ((struct spec){.width = 8, .height = 8, .format = DXGI_FORMAT_R8G8B8A8_TYPELESS})

FLAVOURED(reasons, a_typeless_texture_names_its_typed_siblings, GRAPHICS | D3D10 | D3D11)
{
    EXPECT(call_register(item_create(TYPELESS), 0), INVALID_VALUE);
    EXPECT_REASON("DXGI_FORMAT_R8G8B8A8_TYPELESS");
    EXPECT_REASON("DXGI_FORMAT_R8G8B8A8_UNORM, ");
}

FLAVOURED(reasons, a_hybrid_laptop_names_both_adapters, RUNTIME_ONLY | BARE)
{
    cr_assert(cuemu_set_options("adapters=hybrid"));
    rig_reopen_device(0, 0);
    EXPECT(call_register(item_create(A_BUFFER), 0), INVALID_DEVICE);
    EXPECT_REASON("adapter 0 (cuemu integrated graphics, no CUDA device)");
    EXPECT_REASON("adapter 1 (NVIDIA cuemu GPU, CUDA device 0)");
    rig_reopen_device(1, 0);
    EXPECT(call_register(item_create(A_BUFFER), 0), OK);
}

FLAVOURED(reasons, an_old_error_names_the_call_that_set_it, GRAPHICS | D3D11 | RUNTIME_ONLY)
{
    EXPECT(call_register(item_create(TYPELESS), 0), INVALID_VALUE);
    DO(cudaMemset(item_map_pointer(item_for_pointer(A_BUFFER)), 0, 4));
    EXPECT(cudaGetLastError(), INVALID_VALUE);
    EXPECT_REASON("cudaGetLastError");
    EXPECT_REASON("cudaGraphicsD3D11RegisterResource");
}

FLAVOURED(reasons, a_copy_sized_for_floats_gives_both_sizes, RUNTIME_ONLY)
{
    static const float texels[HEIGHT][WIDTH][4];
    cudaArray_t array = item_map_array(item_for_array(A_TEXTURE));

    EXPECT(cudaMemcpy2DToArray(array, 0, 0, texels, sizeof *texels, sizeof *texels, HEIGHT,
                               cudaMemcpyHostToDevice),
           INVALID_VALUE);
    EXPECT_REASON("1600 bytes");
    EXPECT_REASON("400 bytes");
    EXPECT_REASON(flavour.version == 9 ? "A8R8G8B8" : "R8G8B8A8_UNORM");
}

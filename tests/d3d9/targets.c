/* Render targets, Clear and ColorFill. */
#include "rig.h"

TestSuite(targets, .init = rig_open, .fini = rig_close);

static HRESULT clear(DWORD count, const D3DRECT *rects, D3DCOLOR color)
{
    return CALL(device, Clear, count, rects, D3DCLEAR_TARGET, color, 0, 0);
}

Test(targets, binding_target_0_opens_the_viewport_and_scissor)
{
    IDirect3DSurface9 *target = target_make(20, 10, D3DFMT_A8R8G8B8), *found = target;
    IDirect3DSurface9 *plain = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    D3DVIEWPORT9 viewport;
    RECT scissor;

    EXPECT_RESULT(CALL(device, GetRenderTarget, 1, &found), D3DERR_NOTFOUND);
    cr_expect_null(found);
    EXPECT_INVALID(CALL(device, SetRenderTarget, 0, NULL));
    EXPECT_INVALID(CALL(device, SetRenderTarget, 4, target));
    EXPECT_INVALID(CALL(device, SetRenderTarget, 0, plain));
    EXPECT_INVALID(CALL(device, SetDepthStencilSurface, target));
    OK(CALL(device, SetRenderTarget, 0, target));
    OK(CALL(device, GetViewport, &viewport));
    OK(CALL(device, GetScissorRect, &scissor));
    cr_expect(viewport.Width == 20 && viewport.Height == 10 && viewport.MaxZ == 1);
    cr_expect(scissor.right == 20 && scissor.bottom == 10);
    cr_expect_eq(release(target) + release(plain), 0);
}

Test(targets, clear_keeps_within_viewport_scissor_and_rectangles)
{
    const D3DRECT rects[] = {{-5, -5, 14, 14}, {18, 18, 500, 500}, {9, 9, 3, 3}};
    IDirect3DSurface9 *surface = back_buffer_get();

    OK(clear(0, NULL, RED));
    OK(CALL(device, SetViewport, &(D3DVIEWPORT9){10, 10, 20, 20, 0, 1}));
    OK(CALL(device, SetScissorRect, &(RECT){12, 0, 25, 40}));
    OK(clear(0, NULL, GREEN));
    cr_expect(pixel_at(surface, 10, 10) == GREEN && pixel_at(surface, 29, 29) == GREEN);
    cr_expect(pixel_at(surface, 9, 10) == RED && pixel_at(surface, 29, 30) == RED);

    OK(CALL(device, SetRenderState, D3DRS_SCISSORTESTENABLE, TRUE));
    OK(clear(COUNT(rects), rects, BLUE));
    cr_expect(pixel_at(surface, 12, 10) == BLUE && pixel_at(surface, 24, 29) == BLUE);
    cr_expect(pixel_at(surface, 11, 10) == GREEN && pixel_at(surface, 25, 29) == GREEN);
    cr_expect(pixel_at(surface, 15, 15) == GREEN && pixel_at(surface, 12, 9) == RED);
    OK(clear(0, rects, RED));
    cr_expect_eq(pixel_at(surface, 12, 10), BLUE, "no rectangles, so nothing is cleared");
    release(surface);
}

Test(targets, clear_fills_every_target)
{
    IDirect3DSurface9 *first = back_buffer_get();
    IDirect3DSurface9 *second = target_make(RIG_WIDTH, RIG_HEIGHT, D3DFMT_R32F);

    OK(CALL(device, SetRenderTarget, 2, second));
    OK(clear(0, NULL, 0x80ff4020));
    cr_expect(pixel_at(first, 3, 3) == 0x80ff4020 && pixel_at(second, 3, 3) == 0x3f800000);
    release(first);
    release(second);
}

Test(targets, clear_writes_srgb_when_asked)
{
    IDirect3DSurface9 *surface = back_buffer_get();

    OK(CALL(device, SetRenderState, D3DRS_SRGBWRITEENABLE, TRUE));
    OK(clear(0, NULL, 0x7f7f00ff));
    if (!WINE_DIFFERS("Clear ignores D3DRS_SRGBWRITEENABLE"))
        cr_expect_eq(pixel_at(surface, 0, 0), 0x7fbb00ff);
    release(surface);
}

Test(targets, clear_of_depth)
{
    IDirect3DSurface9 *depth;
    D3DLOCKED_RECT locked;

    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0, 1, 0));
    OK(CALL(device, SetDepthStencilSurface, NULL));
    EXPECT_INVALID(CALL(device, Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0));
    OK(CALL(device, CreateDepthStencilSurface, RIG_WIDTH, RIG_HEIGHT, D3DFMT_D16_LOCKABLE, 0, 0,
            FALSE, &depth, NULL));
    OK(CALL(device, SetDepthStencilSurface, depth));
    if (!WINE_DIFFERS("stencil may be cleared in a buffer that has none"))
        EXPECT_INVALID(CALL(device, Clear, 0, NULL, D3DCLEAR_STENCIL, 0, 1, 0));
    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 0.2f, 0));
    OK(CALL(depth, LockRect, &locked, NULL, D3DLOCK_READONLY));
    cr_expect_eq(*(uint16_t *)locked.pBits, 0xffff / 5);
    OK(CALL(depth, UnlockRect));
    release(depth);
}

Test(targets, color_fill_takes_targets_and_plain_surfaces_in_the_default_pool)
{
    IDirect3DSurface9 *plain = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *refused[] = {plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM),
                                    level_from(texture_make(8, 1, 0, D3DPOOL_DEFAULT), 0), NULL};

    OK(CALL(device, ColorFill, plain, NULL, RED));
    OK(CALL(device, ColorFill, plain, &(RECT){2, 2, 4, 4}, BLUE));
    cr_expect(pixel_at(plain, 3, 3) == BLUE && pixel_at(plain, 4, 3) == RED);
    release(plain);
    OK(CALL(device, GetDepthStencilSurface, &refused[2]));
    for (size_t i = 0; i < COUNT(refused); i++) {
        EXPECT_INVALID(CALL(device, ColorFill, refused[i], NULL, RED));
        release(refused[i]);
    }
}

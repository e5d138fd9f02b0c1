/* UpdateSurface, UpdateTexture, GetRenderTargetData and StretchRect. */
#include "rig.h"

TestSuite(copies, .init = rig_open, .fini = rig_close);

static HRESULT texture_update(void *from, void *to)
{
    return CALL(device, UpdateTexture, from, to);
}

static void level_write(IDirect3DTexture9 *texture, UINT level, uint32_t seed)
{
    CALL(texture, AddRef);

    IDirect3DSurface9 *surface = level_from(texture, level);
    pattern_write(surface, seed);
    release(surface);
}

static uint32_t level_pixel(IDirect3DTexture9 *texture, UINT level, UINT x, UINT y)
{
    CALL(texture, AddRef);

    IDirect3DSurface9 *surface = level_from(texture, level);
    const uint32_t pixel = pixel_at(surface, x, y);
    release(surface);
    return pixel;
}

Test(copies, update_surface_moves_a_rectangle_to_a_point)
{
    IDirect3DSurface9 *from = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSurface9 *to = plain_make(16, 16, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *other = plain_make(16, 16, D3DFMT_R5G6B5, D3DPOOL_DEFAULT);

    pattern_write(from, 1);
    pattern_write(to, 2);
    OK(CALL(device, UpdateSurface, from, &(RECT){1, 2, 4, 6}, to, &(POINT){10, 11}));
    cr_expect_eq(pixel_at(to, 10, 11), pattern_at(1, 1, 2));
    cr_expect_eq(pixel_at(to, 12, 14), pattern_at(1, 3, 5));
    cr_expect_eq(pixel_at(to, 13, 14), pattern_at(2, 13, 14));
    EXPECT_INVALID(CALL(device, UpdateSurface, from, NULL, to, &(POINT){9, 0}));
    EXPECT_INVALID(CALL(device, UpdateSurface, from, NULL, other, NULL));
    if (!WINE_DIFFERS("UpdateSurface does not check the pools"))
        EXPECT_INVALID(CALL(device, UpdateSurface, to, &(RECT){0, 0, 8, 8}, from, NULL));
    cr_expect_eq(release(from) + release(to) + release(other), 0);
}

Test(copies, update_texture_goes_only_from_system_memory_to_the_default_pool)
{
    for (D3DPOOL i = 0; i < 4 * 4; i++) {
        const D3DPOOL source = i / 4, target = i % 4;
        IDirect3DTexture9 *from = texture_make(1, 1, source ? 0 : D3DUSAGE_DYNAMIC, source);
        IDirect3DTexture9 *to = texture_make(1, 1, target ? 0 : D3DUSAGE_DYNAMIC, target);
        const bool works = source == D3DPOOL_SYSTEMMEM && target == D3DPOOL_DEFAULT;

        level_write(from, 0, 1);
        level_write(to, 0, 2);
        EXPECT_RESULT(texture_update(from, to), works ? D3D_OK : D3DERR_INVALIDCALL);
        cr_expect_eq(level_pixel(to, 0, 0, 0), pattern_at(works ? 1 : 2, 0, 0));
        release(from);
        release(to);
    }
}

Test(copies, update_texture_passes_over_larger_levels)
{
    IDirect3DTexture9 *from = texture_make(16, 0, 0, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *to = texture_make(4, 0, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);
    IDirect3DCubeTexture9 *cube = cube_make(4, 0, 0, D3DPOOL_DEFAULT);

    for (UINT level = 0; level < 5; level++)
        level_write(from, level, level);
    OK(texture_update(from, to));
    cr_expect_eq(level_pixel(to, 0, 3, 3), pattern_at(2, 3, 3));
    cr_expect_eq(level_pixel(to, 2, 0, 0), pattern_at(4, 0, 0));
    EXPECT_INVALID(texture_update(from, cube));
    cr_expect_eq(release(from) + release(to) + release(cube), 0);
}

Test(copies, update_texture_copies_only_what_is_dirty)
{
    IDirect3DTexture9 *from = texture_make(8, 2, 0, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *to = texture_make(8, 2, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);
    D3DLOCKED_RECT locked;

    level_write(from, 0, 1);
    level_write(from, 1, 1);
    OK(texture_update(from, to));
    level_write(to, 0, 2);
    level_write(to, 1, 2);
    OK(CALL(from, LockRect, 0, &locked, NULL, D3DLOCK_NO_DIRTY_UPDATE));
    OK(CALL(from, UnlockRect, 0));
    OK(texture_update(from, to));
    cr_expect_eq(level_pixel(to, 0, 5, 5), pattern_at(2, 5, 5));

    OK(CALL(from, AddDirtyRect, &(RECT){4, 4, 8, 8}));
    OK(texture_update(from, to));
    cr_expect_eq(level_pixel(to, 0, 5, 5), pattern_at(1, 5, 5));
    cr_expect_eq(level_pixel(to, 0, 3, 3), pattern_at(2, 3, 3));
    cr_expect_eq(level_pixel(to, 1, 2, 2), pattern_at(1, 2, 2));
    cr_expect_eq(level_pixel(to, 1, 1, 1), pattern_at(2, 1, 1));
    release(from);
    release(to);
}

Test(copies, update_texture_leaves_the_gaps_between_a_few_dirty_regions)
{
    IDirect3DTexture9 *from = texture_make(16, 1, 0, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *to = texture_make(16, 1, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);

    level_write(from, 0, 1);
    OK(texture_update(from, to));
    for (LONG count = 6; count <= 7; count++) {
        level_write(to, 0, 2);
        for (LONG i = 0; i < 2 * count; i += 2)
            OK(CALL(from, AddDirtyRect, &(RECT){i, i, i + 1, i + 1}));
        OK(texture_update(from, to));
        for (UINT i = 0; i < 12; i++)
            cr_expect_eq(level_pixel(to, 0, i, i), pattern_at(i % 2 && count == 6 ? 2 : 1, i, i),
                         "pixel %u after %d regions", i, (int)count);
    }
    release(from);
    release(to);
}

Test(copies, update_texture_does_not_pass_bytes_off_as_another_format)
{
    IDirect3DTexture9 *from = texture_make(4, 1, 0, D3DPOOL_SYSTEMMEM), *floats, *opaque;

    OK(CALL(device, CreateTexture, 4, 4, 1, 0, D3DFMT_R32F, D3DPOOL_DEFAULT, &floats, NULL));
    OK(CALL(device, CreateTexture, 4, 4, 1, 0, D3DFMT_X8R8G8B8, D3DPOOL_DEFAULT, &opaque, NULL));
    EXPECT_INVALID(texture_update(from, floats));
    if (!WINE_DIFFERS("UpdateTexture tells A8R8G8B8 from X8R8G8B8"))
        OK(texture_update(from, opaque));
    cr_expect_eq(release(from) + release(floats) + release(opaque), 0);
}

Test(copies, update_texture_takes_every_face_and_slice)
{
    IDirect3DCubeTexture9 *cubes[] = {cube_make(2, 1, 0, D3DPOOL_SYSTEMMEM),
                                      cube_make(2, 1, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT)};
    IDirect3DVolumeTexture9 *volumes[] = {volume_make(2, 1, 0, D3DPOOL_SYSTEMMEM),
                                          volume_make(2, 1, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT)};
    const D3DBOX corner = {1, 1, 2, 2, 1, 2};
    D3DLOCKED_RECT face;
    D3DLOCKED_BOX box;

    OK(CALL(cubes[0], LockRect, 5, 0, &face, NULL, 0));
    OK(CALL(volumes[0], LockBox, 0, &box, &corner, 0));
    *(uint32_t *)face.pBits = RED;
    *(uint32_t *)box.pBits = BLUE;
    OK(CALL(cubes[0], UnlockRect, 5, 0));
    OK(CALL(volumes[0], UnlockBox, 0));
    OK(texture_update(cubes[0], cubes[1]));
    OK(texture_update(volumes[0], volumes[1]));

    OK(CALL(cubes[1], LockRect, 5, 0, &face, NULL, D3DLOCK_READONLY));
    OK(CALL(volumes[1], LockBox, 0, &box, &corner, D3DLOCK_READONLY));
    cr_expect(*(uint32_t *)face.pBits == RED && *(uint32_t *)box.pBits == BLUE);
    OK(CALL(cubes[1], UnlockRect, 5, 0));
    OK(CALL(volumes[1], UnlockBox, 0));
    for (size_t i = 0; i < 2; i++)
        cr_expect_eq(release(cubes[i]) + release(volumes[i]), 0);
}

Test(copies, a_locked_level_stops_update_surface_but_not_update_texture)
{
    IDirect3DTexture9 *from = texture_make(4, 2, 0, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *to = texture_make(4, 2, 0, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *source = level_from(from, 1), *target = level_from(to, 1);
    D3DLOCKED_RECT locked;

    OK(CALL(from, LockRect, 0, &locked, NULL, 0));
    OK(CALL(device, UpdateSurface, source, NULL, target, NULL));
    OK(CALL(from, LockRect, 1, &locked, NULL, 0));
    EXPECT_INVALID(CALL(device, UpdateSurface, source, NULL, target, NULL));
    OK(texture_update(from, to));
    OK(CALL(from, UnlockRect, 0));
    OK(CALL(from, UnlockRect, 1));
    release(source);
    release(target);
}

Test(copies, render_target_data_needs_a_twin_in_system_memory)
{
    IDirect3DSurface9 *target = target_make(8, 8, D3DFMT_A8R8G8B8);
    IDirect3DSurface9 *wrong[] = {plain_make(8, 9, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM),
                                  plain_make(8, 8, D3DFMT_R5G6B5, D3DPOOL_SYSTEMMEM)};

    pattern_write(target, 4);
    cr_expect_eq(pixel_at(target, 7, 6), pattern_at(4, 7, 6));
    EXPECT_INVALID(CALL(device, GetRenderTargetData, target, NULL));
    EXPECT_INVALID(CALL(device, GetRenderTargetData, NULL, wrong[0]));
    for (size_t i = 0; i < COUNT(wrong); i++) {
        if (!WINE_DIFFERS("GetRenderTargetData takes any size and format"))
            EXPECT_INVALID(CALL(device, GetRenderTargetData, target, wrong[i]));
    }
    cr_expect_eq(release(target) + release(wrong[0]) + release(wrong[1]), 0);
}

enum kind { TARGET, PLAIN, LEVEL, SYSTEM, KIND_COUNT };

static IDirect3DSurface9 *surface_of_kind(enum kind kind)
{
    if (kind == TARGET)
        return target_make(8, 8, D3DFMT_A8R8G8B8);
    if (kind == LEVEL)
        return level_from(texture_make(8, 1, 0, D3DPOOL_DEFAULT), 0);
    return plain_make(8, 8, D3DFMT_A8R8G8B8, kind == PLAIN ? D3DPOOL_DEFAULT : D3DPOOL_SYSTEMMEM);
}

Test(copies, stretch_rect_pairs)
{
    for (int i = 0; i < KIND_COUNT * KIND_COUNT; i++) {
        const enum kind source = i / KIND_COUNT, target = i % KIND_COUNT;
        const bool works =
            source != SYSTEM && (target == TARGET || (target == PLAIN && source == PLAIN));

        if (!works && source != SYSTEM && target == PLAIN &&
            WINE_DIFFERS("StretchRect copies any default-pool surface to a plain one"))
            continue;

        IDirect3DSurface9 *from = surface_of_kind(source), *to = surface_of_kind(target);
        cr_expect_eq(CALL(device, StretchRect, from, NULL, to, NULL, D3DTEXF_NONE),
                     works ? D3D_OK : D3DERR_INVALIDCALL, "from %d to %d", source, target);
        release(from);
        release(to);
    }
}

Test(copies, stretch_rect_scales_filters_and_converts)
{
    IDirect3DSurface9 *from = target_make(4, 4, D3DFMT_A8R8G8B8);
    IDirect3DSurface9 *to = target_make(16, 16, D3DFMT_A8R8G8B8);
    IDirect3DSurface9 *deep = target_make(4, 4, D3DFMT_A2R10G10B10);

    pattern_write(from, 0xff);
    pattern_write(to, 2);
    OK(CALL(device, StretchRect, from, NULL, to, &(RECT){8, 8, 16, 16}, D3DTEXF_POINT));
    cr_expect_eq(pixel_at(to, 11, 14), pattern_at(0xff, 1, 3));
    cr_expect_eq(pixel_at(to, 7, 14), pattern_at(2, 7, 14));

    OK(CALL(device, StretchRect, from, NULL, deep, NULL, D3DTEXF_NONE));
    cr_expect_eq(pixel_at(deep, 1, 1), 0xfff01004);

    OK(CALL(device, ColorFill, from, NULL, 0xff000000));
    OK(CALL(device, ColorFill, from, &(RECT){0, 0, 1, 4}, 0xff0000c8));
    OK(CALL(device, StretchRect, from, NULL, to, &(RECT){0, 0, 2, 2}, D3DTEXF_LINEAR));
    cr_expect_eq(pixel_at(to, 0, 0), 0xff000064);
    EXPECT_INVALID(CALL(device, StretchRect, from, &(RECT){0, 0, 5, 4}, to, NULL, D3DTEXF_NONE));
    cr_expect_eq(release(from) + release(to) + release(deep), 0);
}

Test(copies, stretch_rect_resolves_samples)
{
    IDirect3DSurface9 *samples, *resolved = target_make(8, 8, D3DFMT_A8R8G8B8);
    IDirect3DSurface9 *system = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);

    OK(CALL(device, CreateRenderTarget, 8, 8, D3DFMT_A8R8G8B8, 4, 0, FALSE, &samples, NULL));
    OK(CALL(device, ColorFill, samples, NULL, GREEN));
    EXPECT_INVALID(CALL(device, GetRenderTargetData, samples, system));
    OK(CALL(device, StretchRect, samples, NULL, resolved, NULL, D3DTEXF_NONE));
    cr_expect_eq(pixel_at(resolved, 7, 7), GREEN);
    cr_expect_eq(release(samples) + release(resolved) + release(system), 0);
}

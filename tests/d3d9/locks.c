/* Locks, and the layout that they show. */
#include "rig.h"

TestSuite(locks, .init = rig_open, .fini = rig_close);

static D3DLOCKED_RECT lock_peek(IDirect3DSurface9 *surface, const RECT *rect)
{
    D3DLOCKED_RECT locked;

    OK(CALL(surface, LockRect, &locked, rect, 0));
    OK(CALL(surface, UnlockRect));
    return locked;
}

Test(locks, a_rectangle_is_an_offset_from_one_base)
{
    static const struct {
        D3DFORMAT format;
        int block_side, block_bytes;
    } rows[] = {{D3DFMT_A8R8G8B8, 1, 4}, {D3DFMT_DXT1, 4, 8}, {D3DFMT_DXT5, 4, 16}};

    for (size_t i = 0; i < COUNT(rows); i++) {
        IDirect3DSurface9 *surface = plain_make(128, 128, rows[i].format, D3DPOOL_SCRATCH);
        const D3DLOCKED_RECT whole = lock_peek(surface, NULL);
        const D3DLOCKED_RECT part = lock_peek(surface, &(RECT){60, 20, 68, 28});
        const int side = rows[i].block_side;

        cr_expect_eq(whole.Pitch, 128 / side * rows[i].block_bytes);
        cr_expect_eq((char *)part.pBits - (char *)whole.pBits,
                     20 / side * whole.Pitch + 60 / side * rows[i].block_bytes);
        cr_expect_eq(lock_peek(surface, NULL).pBits, whole.pBits);
        release(surface);
    }
}

Test(locks, rows_outside_the_default_pool_are_barely_padded)
{
    IDirect3DSurface9 *surface = plain_make(5, 5, D3DFMT_R5G6B5, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;

    cr_expect_eq(lock_peek(surface, NULL).Pitch, 12);
    release(surface);
    OK(CALL(device, CreateTexture, 16, 16, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, &texture, NULL));
    for (UINT level = 0; level < 5; level++) {
        OK(CALL(texture, LockRect, level, &locked, NULL, 0));
        cr_expect_eq(locked.Pitch, level < 2 ? 32 >> level : 8);
        OK(CALL(texture, UnlockRect, level));
    }
    release(texture);
}

Test(locks, levels_are_contiguous_and_faces_are_aligned)
{
    for (D3DPOOL pool = D3DPOOL_MANAGED; pool <= D3DPOOL_SCRATCH; pool++) {
        IDirect3DCubeTexture9 *cube = cube_make(4, 0, 0, pool);
        const ptrdiff_t level_offsets[] = {0, 64, 80}, face_bytes = 96;
        char *base = NULL;

        for (UINT i = 0; i < 6 * 3; i++) {
            D3DLOCKED_RECT locked;

            OK(CALL(cube, LockRect, i / 3, i % 3, &locked, NULL, 0));
            base = base ? base : locked.pBits;
            cr_expect_eq((char *)locked.pBits - base, i / 3 * face_bytes + level_offsets[i % 3]);
            OK(CALL(cube, UnlockRect, i / 3, i % 3));
        }
        release(cube);
    }
}

Test(locks, a_second_lock_fails_and_leaves_the_output)
{
    IDirect3DSurface9 *surface = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    D3DLOCKED_RECT first, second = {7, &second};

    OK(CALL(surface, LockRect, &first, NULL, 0));
    EXPECT_INVALID(CALL(surface, LockRect, &second, NULL, 0));
    cr_expect(second.Pitch == 7 && second.pBits == &second);
    OK(CALL(surface, UnlockRect));
    release(surface);
}

Test(locks, a_spare_unlock_passes_only_on_a_2d_texture)
{
    IDirect3DSurface9 *level = level_from(texture_make(8, 1, 0, D3DPOOL_MANAGED), 0);
    IDirect3DSurface9 *plain = plain_make(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DCubeTexture9 *cube = cube_make(8, 1, 0, D3DPOOL_MANAGED);
    IDirect3DVolumeTexture9 *volume = volume_make(8, 1, 0, D3DPOOL_MANAGED);

    OK(CALL(level, UnlockRect));
    EXPECT_INVALID(CALL(plain, UnlockRect));
    EXPECT_INVALID(CALL(cube, UnlockRect, 0, 0));
    EXPECT_INVALID(CALL(volume, UnlockBox, 0));
    cr_expect_eq(release(level) + release(plain) + release(cube) + release(volume), 0);
}

Test(locks, invalid_rectangles_are_refused)
{
    static const RECT invalid[] = {{4, 4, 4, 8},  {4, 4, 8, 4},  {8, 4, 4, 8},  {-4, 0, 4, 4},
                                   {0, -4, 4, 4}, {0, 0, 17, 4}, {0, 0, 4, 17}, {16, 0, 20, 4}};
    D3DLOCKED_RECT locked;

    if (WINE_DIFFERS("a lock takes any rectangle, as on Windows XP"))
        return;

    IDirect3DSurface9 *surface = plain_make(16, 16, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH);
    for (size_t i = 0; i < COUNT(invalid); i++)
        EXPECT_INVALID(CALL(surface, LockRect, &locked, &invalid[i], 0));
    release(surface);
}

Test(locks, only_the_default_pool_refuses_part_of_a_block)
{
    const RECT half = {2, 0, 4, 4};
    IDirect3DSurface9 *scratch = plain_make(8, 8, D3DFMT_DXT1, D3DPOOL_SCRATCH);
    IDirect3DTexture9 *video;
    D3DLOCKED_RECT locked;

    cr_expect_eq(lock_peek(scratch, &half).pBits, lock_peek(scratch, NULL).pBits);
    OK(CALL(device, CreateTexture, 4, 4, 2, D3DUSAGE_DYNAMIC, D3DFMT_DXT1, 0, &video, NULL));
    EXPECT_INVALID(CALL(video, LockRect, 0, &locked, &half, 0));
    EXPECT_INVALID(CALL(video, LockRect, 1, &locked, &(RECT){0, 0, 4, 4}, 0));
    OK(CALL(video, LockRect, 1, &locked, &(RECT){0, 0, 2, 2}, 0));
    OK(CALL(video, UnlockRect, 1));
    release(video);
    release(scratch);
}

Test(locks, boxes)
{
    IDirect3DVolumeTexture9 *texture = volume_make(4, 1, 0, D3DPOOL_SYSTEMMEM);
    IDirect3DVolume9 *volume;
    D3DLOCKED_BOX whole, part;

    OK(CALL(texture, GetVolumeLevel, 0, &volume));
    OK(CALL(texture, LockBox, 0, &whole, NULL, 0));
    EXPECT_INVALID(CALL(volume, LockBox, &part, NULL, 0));
    OK(CALL(volume, UnlockBox));
    cr_expect(whole.RowPitch == 16 && whole.SlicePitch == 64);
    OK(CALL(volume, LockBox, &part, &(D3DBOX){1, 2, 4, 4, 3, 4}, 0));
    cr_expect_eq((char *)part.pBits - (char *)whole.pBits, 4 + 2 * 16 + 3 * 64);
    OK(CALL(texture, UnlockBox, 0));
    EXPECT_INVALID(CALL(volume, LockBox, &part, &(D3DBOX){0, 0, 4, 4, 2, 2}, 0));
    EXPECT_INVALID(CALL(volume, LockBox, &part, &(D3DBOX){0, 0, 4, 4, 0, 5}, 0));
    cr_expect_null(part.pBits);
    release(volume);
    release(texture);
}

static void buffer_expect_pinned(IDirect3DVertexBuffer9 *buffer)
{
    void *first, *second;

    OK(CALL(buffer, Lock, 0, 0, &first, D3DLOCK_DISCARD));
    cr_expect_eq((uintptr_t)first % 16, 0);
    memcpy(first, "kept", 5);
    OK(CALL(buffer, Unlock));
    OK(CALL(buffer, Lock, 0, 0, &second, D3DLOCK_DISCARD));
    cr_expect_eq(first, second);
    cr_expect_str_eq(second, "kept");
    OK(CALL(buffer, Unlock));
    release(buffer);
}

Test(locks, buffers_keep_their_address_and_contents)
{
    IDirect3DDevice9 *software = rig_another_device(D3DCREATE_SOFTWARE_VERTEXPROCESSING);
    IDirect3DVertexBuffer9 *dynamic;

    buffer_expect_pinned(vertices_make(20, 0, D3DPOOL_MANAGED));
    buffer_expect_pinned(vertices_make(20, 0, D3DPOOL_SYSTEMMEM));
    OK(CALL(software, CreateVertexBuffer, 20, D3DUSAGE_DYNAMIC, 0, 0, &dynamic, NULL));
    buffer_expect_pinned(dynamic);
    release(software);
}

Test(locks, buffer_locks_nest_and_can_be_read_back)
{
    IDirect3DVertexBuffer9 *buffer = vertices_make(64, D3DUSAGE_WRITEONLY, D3DPOOL_DEFAULT);
    void *whole, *part;

    OK(CALL(buffer, Lock, 0, 0, &whole, 0));
    OK(CALL(buffer, Lock, 16, 8, &part, 0));
    cr_expect_eq((char *)part - (char *)whole, 16);
    memcpy(part, "seven..", 8);
    OK(CALL(buffer, Unlock));
    OK(CALL(buffer, Unlock));
    OK(CALL(buffer, Unlock));
    OK(CALL(buffer, Lock, 16, 0, &part, 0));
    cr_expect_str_eq(part, "seven..");
    OK(CALL(buffer, Unlock));
    release(buffer);
}

Test(locks, read_only_contradicts_discard)
{
    IDirect3DVertexBuffer9 *buffer = vertices_make(64, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);
    void *data;

    OK(CALL(buffer, Lock, 0, 0, &data, D3DLOCK_READONLY | D3DLOCK_NOOVERWRITE));
    OK(CALL(buffer, Unlock));
    if (!WINE_DIFFERS("READONLY with DISCARD is accepted, as on Windows XP"))
        EXPECT_INVALID(CALL(buffer, Lock, 0, 0, &data, D3DLOCK_READONLY | D3DLOCK_DISCARD));
    release(buffer);
}

Test(locks, the_back_buffer_locks_only_if_asked_for)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DSurface9 *surface = back_buffer_get();
    D3DLOCKED_RECT locked;

    EXPECT_INVALID(CALL(surface, LockRect, &locked, NULL, 0));
    release(surface);
    parameters.Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
    OK(CALL(device, Reset, &parameters));
    surface = back_buffer_get();
    pattern_write(surface, 3);
    cr_expect_eq(pixel_at(surface, 9, 7), pattern_at(3, 9, 7));
    release(surface);
}

/* What only the emulator can show: device loss, the memory budget, findings and hidden bytes. */
#include "rig.h"

#include <cuemu/cuemu.h>
#include <d3dcompiler.h>

TestSuite(controls, .init = rig_open, .fini = rig_close);
TestSuite(controls_ex, .init = rig_open_ex, .fini = rig_close);

static HRESULT present(void)
{
    return CALL(device, Present, NULL, NULL, NULL, NULL);
}

Test(controls, a_lost_device_comes_back_by_reset)
{
    IDirect3DSurface9 *target = back_buffer_get();
    IDirect3DSurface9 *copy = plain_make(RIG_WIDTH, RIG_HEIGHT, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);

    cr_assert(cuemu_lose_device(device));
    EXPECT_RESULT(present(), D3DERR_DEVICELOST);
    EXPECT_RESULT(CALL(device, GetRenderTargetData, target, copy), D3DERR_DEVICELOST);
    EXPECT_RESULT(rig_reset_device(), D3DERR_DEVICELOST);
    EXPECT_RESULT(CALL(device, TestCooperativeLevel), D3DERR_DEVICELOST);
    EXPECT_RESULT(CALL(device, TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    EXPECT_RESULT(present(), D3DERR_DEVICELOST);
    EXPECT_INVALID(rig_reset_device());
    EXPECT_REASON("IDirect3DSurface9 64x48");
    release(target);
    OK(rig_reset_device());
    OK(CALL(device, TestCooperativeLevel));
    OK(present());
    release(copy);
}

Test(controls, an_option_loses_the_device_at_a_present)
{
    cr_assert(cuemu_set_options("lose_device_at_present=2"));
    OK(present());
    EXPECT_RESULT(present(), D3DERR_DEVICELOST);
}

Test(controls_ex, a_removed_device_stays_removed)
{
    OK(CALL(device_ex, CheckDeviceState, window));
    cr_assert(cuemu_lose_device(device));
    OK(CALL(device, TestCooperativeLevel));
    EXPECT_RESULT(present(), D3DERR_DEVICEREMOVED);
    EXPECT_RESULT(rig_reset_device(), D3DERR_DEVICEREMOVED);
    EXPECT_RESULT(CALL(device_ex, CheckDeviceState, window), D3DERR_DEVICEREMOVED);
}

Test(controls, only_the_default_pool_counts_against_the_budget)
{
    IDirect3DTexture9 *texture;

    cr_assert(cuemu_set_options("memory=8M"));
    EXPECT_RESULT(CALL(device, CreateTexture, 2048, 2048, 1, 0, D3DFMT_R32F, 0, &texture, NULL),
                  D3DERR_OUTOFVIDEOMEMORY);
    cr_expect_null(texture);
    release(texture_make(2048, 1, 0, D3DPOOL_SYSTEMMEM));
}

Test(controls, a_failed_reset_keeps_the_old_buffers)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DSurface9 *before = back_buffer_get();

    release(before);
    parameters.AutoDepthStencilFormat = D3DFMT_A8;
    EXPECT_INVALID(CALL(device, Reset, &parameters));
    EXPECT_REASON("not a depth");
    cr_expect_eq(back_buffer_get(), before);
    release(before);
}

Test(controls, the_default_pool_pads_its_rows)
{
    IDirect3DSurface9 *surface = plain_make(5, 5, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    struct cuemu_subresource layout;

    cr_assert(cuemu_query_subresource(surface, 0, &layout));
    cr_expect(layout.row_bytes == 20 && layout.pitch == 256);
    release(surface);
}

Test(controls, a_discarding_lock_does_not_find_the_old_bytes)
{
    static const struct {
        DWORD usage, flags;
        D3DPOOL pool;
        uint32_t left;
    } rows[] = {
        {D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD, D3DPOOL_DEFAULT, 0xcdcdcdcd},
        {D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD | D3DLOCK_NOOVERWRITE, D3DPOOL_DEFAULT, RED},
        {D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD, D3DPOOL_SYSTEMMEM, RED},
        {0, D3DLOCK_DISCARD, D3DPOOL_DEFAULT, RED},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        IDirect3DVertexBuffer9 *buffer = vertices_make(8, rows[i].usage, rows[i].pool);
        uint32_t words[2];
        void *data;

        OK(CALL(buffer, Lock, 0, 0, &data, 0));
        *(uint32_t *)data = RED;
        OK(CALL(buffer, Unlock));
        OK(CALL(buffer, Lock, 4, 4, &data, rows[i].flags));
        OK(CALL(buffer, Unlock));
        cr_assert(cuemu_read_subresource(buffer, 0, words, sizeof words));
        cr_expect_eq(words[0], rows[i].left, "row %zu", i);
        release(buffer);
    }
}

Test(controls, a_texture_is_discarded_only_by_a_lock_of_a_whole_level)
{
    IDirect3DSurface9 *level = level_from(texture_make(4, 1, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT), 0);
    D3DLOCKED_RECT locked;

    pattern_write(level, 1);
    OK(CALL(level, LockRect, &locked, &(RECT){0, 0, 2, 2}, D3DLOCK_DISCARD));
    OK(CALL(level, UnlockRect));
    cr_expect_eq(pixel_at(level, 3, 3), pattern_at(1, 3, 3));
    OK(CALL(level, LockRect, &locked, NULL, D3DLOCK_DISCARD));
    OK(CALL(level, UnlockRect));
    cr_expect_eq(pixel_at(level, 3, 3), 0xcdcdcdcd);
    release(level);
}

static void triangle_draw(void)
{
    OK(CALL(device, SetFVF, D3DFVF_XYZ));
    OK(CALL(device, DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, (float[9]){0}, 12));
}

Test(controls, reading_a_drawn_target_warns_until_it_is_cleared)
{
    IDirect3DSurface9 *target = back_buffer_get();

    triangle_draw();
    OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0));
    cr_expect_eq(pixel_at(target, 0, 0), RED);
    cr_expect_eq(cuemu_finding_count(NULL), 0);
    triangle_draw();
    finding_expect("read-of-unrendered");
    cr_expect_eq(pixel_at(target, 0, 0), RED);
    release(target);
}

Test(controls, a_draw_past_the_end_of_a_buffer_warns)
{
    IDirect3DVertexBuffer9 *vertices = vertices_make(36, 0, D3DPOOL_DEFAULT);
    IDirect3DIndexBuffer9 *indices = indices_make(6, D3DPOOL_DEFAULT);

    OK(CALL(device, SetFVF, D3DFVF_XYZ));
    OK(CALL(device, SetStreamSource, 0, vertices, 0, 12));
    OK(CALL(device, SetIndices, indices));
    OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1));
    cr_expect_eq(cuemu_finding_count(NULL), 0);
    finding_expect("undefined-draw");
    OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, 0, 3));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 1, 1));
    cr_expect_eq(cuemu_finding_count("undefined-draw"), 2);
    release(vertices);
    release(indices);
}

Test(controls, a_draw_with_a_texture_in_system_memory_warns)
{
    finding_expect("undefined-draw");
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++) {
        IDirect3DBaseTexture9 *texture = (void *)texture_make(2, 1, 0, pool);

        OK(CALL(device, SetTexture, 0, texture));
        triangle_draw();
        cr_expect_eq(cuemu_finding_count("undefined-draw") > 0, pool >= D3DPOOL_SYSTEMMEM);
        release(texture);
    }
}

static uint32_t smallest_level(IDirect3DTexture9 *texture)
{
    uint32_t pixel = 0;

    cr_expect(cuemu_read_subresource(texture, 1, &pixel, sizeof pixel));
    return pixel;
}

Test(controls, generated_levels_follow_the_top_one)
{
    IDirect3DTexture9 *texture =
        texture_make(2, 0, D3DUSAGE_AUTOGENMIPMAP | D3DUSAGE_RENDERTARGET, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *top = level_from(texture, 0);

    OK(CALL(device, ColorFill, top, &(RECT){0, 0, 1, 1}, 0x80808080));
    CALL(texture, GenerateMipSubLevels);
    cr_expect_eq(smallest_level(texture), 0x20202020);
    OK(CALL(device, ColorFill, top, NULL, BLUE));
    OK(CALL(device, SetTexture, 0, (IDirect3DBaseTexture9 *)texture));
    triangle_draw();
    cr_expect_eq(smallest_level(texture), BLUE);
    release(top);
}

Test(controls, compiled_shaders_are_accepted)
{
    static const char source[] = "float4 main() : COLOR { return 0; }";
    IDirect3DVertexShader9 *vertex;
    IDirect3DPixelShader9 *pixel;
    ID3DBlob *code;

    OK(D3DCompile(source, sizeof source, NULL, NULL, NULL, "main", "ps_3_0", 0, 0, &code, NULL));

    const DWORD *tokens = CALL(code, GetBufferPointer);
    EXPECT_INVALID(CALL(device, CreateVertexShader, tokens, &vertex));
    OK(CALL(device, CreatePixelShader, tokens, &pixel));
    release(pixel);
    release(code);
}

Test(controls, a_device_needs_no_window_if_it_has_a_size)
{
    const DWORD flags = D3DCREATE_HARDWARE_VERTEXPROCESSING;
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DDevice9 *headless;

    OK(CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, NULL, flags, &parameters, &headless));
    OK(CALL(headless, Present, NULL, NULL, NULL, NULL));
    release(headless);
    EXPECT_INVALID(CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, NULL, 0, &parameters, &headless));
    EXPECT_REASON("vertex processing");
    parameters.BackBufferWidth = 0;
    EXPECT_INVALID(
        CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, NULL, flags, &parameters, &headless));
    EXPECT_REASON("not a window");
}

Test(controls, wrong_pointers_are_refused_with_a_reason)
{
    IDirect3DSurface9 *good = target_make(8, 8, D3DFMT_A8R8G8B8);
    IDirect3DSurface9 *released = target_make(8, 8, D3DFMT_A8R8G8B8);
    void *const wrong[] = {(void *)0x1234, factory, released};
    D3DLOCKED_RECT locked;

    release(released);
    finding_expect("use-after-release");
    for (size_t i = 0; i < COUNT(wrong); i++) {
        EXPECT_INVALID(CALL(device, SetTexture, 0, wrong[i]));
        EXPECT_INVALID(CALL(device, SetStreamSource, 0, wrong[i], 0, 4));
        EXPECT_INVALID(CALL(device, SetIndices, wrong[i]));
        EXPECT_INVALID(CALL(device, SetVertexShader, wrong[i]));
        EXPECT_INVALID(CALL(device, SetVertexDeclaration, wrong[i]));
        EXPECT_INVALID(CALL(device, SetRenderTarget, 1, wrong[i]));
        EXPECT_INVALID(CALL(device, UpdateTexture, wrong[i], wrong[i]));
        EXPECT_INVALID(CALL(device, StretchRect, good, NULL, wrong[i], NULL, D3DTEXF_NONE));
        EXPECT_INVALID(CALL(device, ColorFill, wrong[i], NULL, RED));
    }
    EXPECT_REASON("has been released");
    EXPECT_INVALID(CALL(released, LockRect, &locked, NULL, 0));
    release(good);
}

Test(controls, null_and_wild_arguments_are_refused)
{
    IDirect3DVertexBuffer9 *buffer = vertices_make(16, 0, D3DPOOL_DEFAULT);
    IDirect3DTexture9 *texture;
    float constants[4];
    void *data;

    EXPECT_INVALID(CALL(device, CreateTexture, 8, 8, 1, 0, D3DFMT_L8, 0, NULL, NULL));
    EXPECT_INVALID(CALL(device, CreateTexture, 8, 8, 5, 0, D3DFMT_L8, 0, &texture, NULL));
    EXPECT_INVALID(CALL(device, CreateTexture, 8, 8, 1, 0, D3DFMT_L8, 9, &texture, NULL));
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++)
        EXPECT_INVALID(
            CALL(device, CreateTexture, ~0u, ~0u, 0, 0, D3DFMT_L8, pool, &texture, NULL));
    EXPECT_INVALID(CALL(device, CreateVertexShader, NULL, (void *)&data));
    EXPECT_INVALID(CALL(device, CreateVertexDeclaration, NULL, (void *)&data));
    EXPECT_INVALID(CALL(device, SetViewport, NULL));
    EXPECT_INVALID(CALL(device, GetViewport, NULL));
    EXPECT_INVALID(CALL(device, SetTransform, 100, &(D3DMATRIX){0}));
    EXPECT_INVALID(CALL(device, SetRenderState, ~0u, 0));
    EXPECT_INVALID(CALL(device, SetSamplerState, 16, D3DSAMP_ADDRESSU, 1));
    EXPECT_INVALID(CALL(device, GetVertexShaderConstantF, ~0u, constants, 2));
    EXPECT_INVALID(CALL(device, DrawPrimitive, 0, 0, 1));
    EXPECT_INVALID(CALL(buffer, Lock, 0, 0, NULL, 0));
    EXPECT_INVALID(CALL(buffer, Lock, 8, ~0u, &data, 0));
    EXPECT_REASON("do not fit");
    release(buffer);
    EXPECT_INVALID(CALL(device, Reset, NULL));
}

Test(controls, children_of_an_over_released_device_do_not_crash)
{
    IDirect3DStateBlock9 *block;
    IDirect3DDevice9 *owner;

    OK(CALL(device, CreateStateBlock, D3DSBT_ALL, &block));
    release(device);
    cr_expect_eq(release(device), 0);
    device = NULL;
    EXPECT_INVALID(CALL(block, Apply));
    EXPECT_INVALID(CALL(block, GetDevice, &owner));
    EXPECT_REASON("released too often");
    release(block);
}

/* The mistakes that can be made with CUDA 1.x's vertex buffer calls. */
#include "findings/mistake.h"

#define OLDEST (LEGACY | D3D9 | RUNTIME_ONLY)

static struct item *buffer_registered(void)
{
    struct item *item = item_create((struct spec){VERTEX_BUFFER, BUFFER_SIZE, .traits = LOCKABLE});
    static bool has_begun;

    if (!has_begun)
        DO(cudaD3D9Begin(device.com));
    has_begun = true;
    DO(cudaD3D9RegisterVertexBuffer(item->com));
    return item;
}

static uint8_t *buffer_map(const struct item *item, unsigned flags)
{
    void *pointer = NULL;

    DO(call_set_map_flags(item, flags));
    DO(cudaD3D9MapVertexBuffer(&pointer, item->com));
    return pointer;
}

MISTAKE(oldest, draw_while_mapped, "d3d-use-while-mapped", OLDEST)
{
    struct item *item = buffer_registered();

    buffer_map(item, 0);
    if (!wrong)
        DO(cudaD3D9UnmapVertexBuffer(item->com));
    device.api->draw(&device, NULL, item->com, NULL);
}

MISTAKE(oldest, map_while_locked, "map-while-locked", OLDEST)
{
    struct item *item = buffer_registered();

    device.api->lock(&device, item->com, &item->spec);
    if (!wrong)
        device.api->unlock(&device, item->com, &item->spec);
    buffer_map(item, 0);
}

MISTAKE(oldest, write_to_read_only, "write-to-read-only", OLDEST)
{
    launch_increment(buffer_map(buffer_registered(), wrong ? READ_ONLY : 0), 4);
}

MISTAKE(oldest, read_of_discarded, "read-of-discarded", OLDEST)
{
    launch_increment(buffer_map(buffer_registered(), wrong ? WRITE_DISCARD : 0), 4);
}

MISTAKE(oldest, draw_of_discarded, "d3d-read-of-discarded", OLDEST)
{
    struct item *item = buffer_registered();

    DO(cudaMemset(buffer_map(item, WRITE_DISCARD), 0, wrong ? 4 : BUFFER_SIZE));
    DO(cudaD3D9UnmapVertexBuffer(item->com));
    device.api->draw(&device, NULL, item->com, NULL);
}

MISTAKE(oldest, out_of_bounds, "out-of-bounds", OLDEST)
{
    launch_fill(buffer_map(buffer_registered(), 0), 0, WORDS + wrong, 1, 1, NULL);
}

MISTAKE(oldest, misaligned, "misaligned-access", OLDEST)
{
    launch_read(buffer_map(buffer_registered(), 0) + wrong, 1, NULL);
}

MISTAKE(oldest, two_streams, "unsynchronized-access", OLDEST)
{
    uint8_t *pointer = buffer_map(buffer_registered(), 0);

    launch_scatter(pointer, 1, 4, stream_new());
    launch_scatter(pointer + (wrong ? 12 : 16), 1, 4, stream_new());
}

MISTAKE(oldest, free_of_mapped, "free-of-mapped", OLDEST)
{
    void *pointer = buffer_map(buffer_registered(), 0);

    EXPECT(cudaFree(wrong ? pointer : NULL), wrong ? INVALID_VALUE : OK);
}

MISTAKE(oldest, use_after_release, "use-after-release", OLDEST)
{
    struct item *item = buffer_registered();
    void *buffer = item->com;

    DO(cudaD3D9UnregisterVertexBuffer(buffer));
    if (wrong) {
        com_release(buffer);
        item->com = NULL;
    }
    EXPECT(cudaD3D9RegisterVertexBuffer(buffer), wrong ? INVALID_HANDLE : OK);
}

MISTAKE(oldest, register_every_frame, "register-every-frame", OLDEST)
{
    struct item *item = buffer_registered();

    for (int frame = 0; frame < 10; frame++) {
        buffer_map(item, 0);
        DO(cudaD3D9UnmapVertexBuffer(item->com));
        if (wrong)
            DO(cudaD3D9UnregisterVertexBuffer(item->com) ||
               cudaD3D9RegisterVertexBuffer(item->com));
    }
}

FLAVOURED(oldest, a_registration_left_behind, OLDEST)
{
    struct item *item = buffer_registered();

    cr_expect(cuemu_verify());
    com_release(item->com);
    item->com = NULL;
    cuemu_expect_finding("reset-blocked-by-registration");
    cuemu_expect_finding("leaked-registration");
    cr_expect_eq(device.api->resize(&device), D3DERR_INVALIDCALL);
    cr_expect(cuemu_verify(), "%s", cuemu_last_reason());
}

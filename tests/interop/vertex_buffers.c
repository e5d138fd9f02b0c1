/* The calls of CUDA 1.x. */
#include "rig/rig.h"

CUresult first_map(unsigned *pointer, unsigned *size,
                   void *buffer) __asm__("cuD3D9MapVertexBuffer");

#define OLD(name, ...) \
    (flavour.library == RUNTIME ? (int)cudaD3D9##name(__VA_ARGS__) : (int)cuD3D9##name(__VA_ARGS__))

/* The runtime's form has no size. */
static int old_map(void *buffer, void **pointer, size_t *size)
{
    unsigned narrow_pointer = 0, narrow_size = 0;

    if (flavour.library == RUNTIME)
        return cudaD3D9MapVertexBuffer(pointer, buffer);
    if (flavour.library == DRIVER)
        return cuD3D9MapVertexBuffer((CUdeviceptr *)pointer, size, buffer);

    const int code =
        first_map(pointer ? &narrow_pointer : NULL, size ? &narrow_size : NULL, buffer);
    if (pointer)
        *pointer = (void *)(uintptr_t)narrow_pointer;
    if (size)
        *size = narrow_size;
    return code;
}

static void expect_buffer_calls(void *buffer, int code)
{
    void *pointer;

    EXPECT(OLD(RegisterVertexBuffer, buffer), code);
    EXPECT(old_map(buffer, &pointer, NULL), code);
    EXPECT(OLD(UnmapVertexBuffer, buffer), code);
    EXPECT(OLD(UnregisterVertexBuffer, buffer), code);
}

FLAVOURED(vertex_buffers, round_trip_between_begin_and_end, LEGACY | D3D9)
{
    struct item *item = item_create(A_BUFFER);
    const unsigned before = com_references(device.com);
    void *pointer = NULL, *bound = NULL;
    size_t size = flavour.library == RUNTIME ? BUFFER_SIZE : 0;

    DO(cudaFree(NULL));
    DO(OLD(Begin, device.com));
    DO(call_get_bound(&bound));
    cr_expect(bound == device.com && com_references(device.com) == before + 1);
    DO(OLD(RegisterVertexBuffer, item->com));
    DO(old_map(item->com, &pointer, &size));
    DO(cudaMemset(pointer, 5, size));
    DO(OLD(UnmapVertexBuffer, item->com));
    cr_expect_eq(item_byte(item, BUFFER_SIZE - 1), 5);
    DO(OLD(UnregisterVertexBuffer, item->com));
    DO(OLD(End));
    cr_expect_eq(com_references(device.com), before);
}

FLAVOURED(vertex_buffers, begin_and_end_pair_up, LEGACY | D3D9)
{
    struct device other = device_open(9, 0, SOFTWARE_VERTICES);

    EXPECT(OLD(End), by_library(INVALID_DEVICE, INVALID_CONTEXT));
    EXPECT(OLD(Begin, NULL), INVALID_VALUE);
    EXPECT(OLD(Begin, device.adapter), INVALID_VALUE);
    EXPECT(OLD(Begin, other.com), INVALID_VALUE);
    DO(OLD(Begin, device.com));
    EXPECT(OLD(Begin, device.com), INVALID_VALUE);
    DO(OLD(End));
    EXPECT(OLD(End), by_library(INVALID_DEVICE, INVALID_CONTEXT));
    device_close(&other);
}

FLAVOURED(vertex_buffers, a_bound_device_serves_for_begin, LEGACY | D3D9)
{
    struct device other = device_open(9, 0, 0);

    DO(call_bind(device.com, -1));
    expect_buffer_calls(item_create(A_BUFFER)->com, OK);
    EXPECT(OLD(Begin, other.com), INVALID_VALUE);
    device_close(&other);
}

FLAVOURED(vertex_buffers, are_the_only_type_and_need_a_device, LEGACY | D3D9)
{
    expect_buffer_calls(item_create(A_BUFFER)->com, by_library(INVALID_DEVICE, INVALID_CONTEXT));
    DO(OLD(Begin, device.com));
    expect_buffer_calls(NULL, INVALID_HANDLE);
    expect_buffer_calls(item_for_pointer((struct spec){INDEX_BUFFER, 64})->com, INVALID_HANDLE);
    expect_buffer_calls(item_create(A_TEXTURE)->com, INVALID_HANDLE);
}

FLAVOURED(vertex_buffers, follow_the_legacy_state_machine, LEGACY | D3D9)
{
    void *buffer = item_create(A_BUFFER)->com, *pointer;

    DO(OLD(Begin, device.com));
    EXPECT(OLD(RegisterVertexBuffer,
               item_create((struct spec){VERTEX_BUFFER, 8, .traits = STAGING})->com),
           UNKNOWN);
    EXPECT(old_map(buffer, NULL, NULL), INVALID_VALUE);
    EXPECT(old_map(buffer, &pointer, NULL), INVALID_HANDLE);
    EXPECT(OLD(UnregisterVertexBuffer, buffer), INVALID_HANDLE);
    DO(OLD(RegisterVertexBuffer, buffer));
    EXPECT(OLD(RegisterVertexBuffer, buffer), INVALID_HANDLE);
    EXPECT(OLD(UnmapVertexBuffer, buffer), map_state(NOT_MAPPED));
    DO(old_map(buffer, &pointer, NULL));
    EXPECT(old_map(buffer, &pointer, NULL), map_state(ALREADY_MAPPED));
    EXPECT(OLD(UnregisterVertexBuffer, buffer), map_state(ALREADY_MAPPED));
    DO(OLD(End));
    cr_expect_eq(com_references(buffer), 1, "End unmaps and unregisters");
}

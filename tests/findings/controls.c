/* The test controls: options, expectations, stand-in kernels, pictures and injected faults. */
#include "findings/mistake.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ONCE (GRAPHICS | D3D11 | RUNTIME_ONLY)

Test(options, a_bad_one_is_named_and_changes_nothing)
{
    static const char *const rows[][2] = {
        {"verbos=1", "did you mean 'verbose'"},
        {"verbose", "key=value"},
        {"verbose=maybe", "0 or 1"},
        {"seed=-1", "whole number"},
        {"seed=99999999999999999999", "whole number"},
        {"memory=3X", "512M"},
        {"memory=99999999999T", "512M"},
        {"sarif=\"open", "closing quote"},
        {"adapters=cuda,amd", "'amd'"},
        {"adapters=cuda1", "from 0"},
        {"suppressions=/no/such/file", "/no/such/file"},
        {"fail=cudaMaloc", "did you mean 'cudaMalloc'"},
        {"fail=cudaMalloc@0", "count from 1"},
        {"fail=cudaMalloc@x", "@3"},
        {"fail=cudaMalloc=E_FAIL", "E_FAIL"},
    };
    char text[128];
    size_t free_bytes, total;
    int count;

    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        snprintf(text, sizeof text, "memory=1M:adapters=cuda,cuda:%s", rows[i][0]);
        cr_expect_not(cuemu_set_options(text), "%s", text);
        EXPECT_REASON(rows[i][1]);
    }
    DO(cudaMemGetInfo(&free_bytes, &total));
    DO(cudaGetDeviceCount(&count));
    cr_expect(total > 1 << 20 && count == 1);
}

Test(options, read_as_people_type_them)
{
    size_t free_bytes, total;

    cr_assert(cuemu_set_options(" :verbose=False  memory='3mb'::\r\n"));
    DO(cudaMemGetInfo(&free_bytes, &total));
    cr_expect_eq(total, 3 << 20);
}

FLAVOURED(faults, cuda_and_direct3d_share_one_budget, ONCE)
{
    const D3D11_BUFFER_DESC desc = {600 << 10, D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer;
    void *pointer;

    cr_assert(cuemu_set_options("memory=1M"));
    DO(cudaMalloc(&pointer, desc.ByteWidth));
    cr_expect_eq(COM(ID3D11Device, device.com, CreateBuffer, &desc, NULL, &buffer), E_OUTOFMEMORY);
    DO(cudaFree(pointer));
    item_create((struct spec){VERTEX_BUFFER, desc.ByteWidth});
    EXPECT(cudaMalloc(&pointer, desc.ByteWidth), OUT_OF_MEMORY);
}

FLAVOURED(faults, the_nth_call_fails_and_does_nothing, ONCE)
{
    struct item *item = item_for_pointer(A_BUFFER);

    cr_assert(cuemu_fail_call("cudaGraphicsMapResources", 2, cudaErrorUnknown));
    for (int call = 1; call <= 3; call++) {
        EXPECT(item_map(item), call == 2 ? UNKNOWN : OK);
        EXPECT(item_unmap(item), call == 2 ? NOT_MAPPED : OK);
    }
    cr_expect_not(cuemu_fail_call("ID3D11Device::NoSuchMethod", 1, 0));
}

FLAVOURED(faults, by_option_in_all_three_families, ONCE)
{
    const D3D11_BUFFER_DESC desc = {64, D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer;
    CUdeviceptr address;
    void *pointer;

    cr_assert(cuemu_set_options("fail=cudaMalloc@2+,cuMemAlloc=CUDA_ERROR_UNKNOWN,ID3D11Device::"
                                "CreateBuffer=DXGI_ERROR_DEVICE_REMOVED:verbose=0"),
              "%s", cuemu_last_reason());
    for (int call = 1; call <= 3; call++)
        EXPECT(cudaMalloc(&pointer, 4), call == 1 ? OK : OUT_OF_MEMORY);
    EXPECT(cuMemAlloc(&address, 4), UNKNOWN);
    EXPECT(cuMemAlloc(&address, 4), OK);
    cr_expect_eq(COM(ID3D11Device, device.com, CreateBuffer, &desc, NULL, &buffer),
                 DXGI_ERROR_DEVICE_REMOVED);
}

FLAVOURED(faults, a_device_is_lost_at_the_chosen_present, GRAPHICS | RUNTIME_ONLY)
{
    cr_assert(cuemu_set_options("lose_device_at_present=3"));
    MUST(device.api->present(&device));
    MUST(device.api->present(&device));
    device.api->present(&device);
    cr_expect_eq(device.api->present(&device),
                 flavour.version == 9 ? D3DERR_DEVICELOST : DXGI_ERROR_DEVICE_REMOVED);
}

FLAVOURED(faults, a_launch_fails_later, ONCE)
{
    void *pointer = item_map_pointer(item_for_pointer(A_BUFFER));

    cr_assert(cuemu_set_options("fail_launch=2"));
    for (int launch = 1; launch <= 2; launch++) {
        launch_read(pointer, 1, NULL);
        EXPECT(cudaGetLastError(), OK);
        EXPECT(cudaDeviceSynchronize(), launch == 2 ? LAUNCH_FAILED : OK);
    }
}

FLAVOURED(faults, a_seed_moves_pitch_and_address_but_keeps_the_contents, LEGACY | RUNTIME_ONLY)
{
    enum { MAPS = 12 };
    struct item *item = item_for_pointer(A_TEXTURE);
    uint8_t *pointers[MAPS], byte;
    size_t pitches[MAPS], other_pitches = 0;

    cr_assert(cuemu_set_options("seed=7"));
    device.api->clear(&device, item->com);
    for (size_t i = 0; i < MAPS; i++) {
        pointers[i] = item_map_pointer(item);
        DO(call_pitch(item, 0, 0, &pitches[i], NULL));
        DO(cudaMemcpy(&byte, pointers[i] + (HEIGHT - 1) * pitches[i] + ROW_BYTES - 1, 1,
                      cudaMemcpyDeviceToHost));
        DO(item_unmap(item));
        cr_expect_eq(byte, 0xff);
        other_pitches += pitches[i] != pitches[0];
        for (size_t earlier = 0; earlier < i; earlier++)
            cr_expect_neq(pointers[earlier], pointers[i]);
    }
    cr_expect_gt(other_pitches, 0);
}

struct stand_in {
    uint8_t *pointer;
    size_t size;
};

static void set_to_nine(void *data)
{
    const struct stand_in *arguments = data;
    uint8_t *bytes = cuemu_device_bytes(arguments->pointer, arguments->size, CUEMU_WRITE);

    if (bytes)
        memset(bytes, 9, arguments->size);
}

MISTAKE(stand_ins, are_checked_for_bounds, "out-of-bounds", ONCE)
{
    struct item *item = item_for_pointer(A_BUFFER);
    const struct stand_in arguments = {item_map_pointer(item), BUFFER_SIZE + wrong};

    cr_assert(cuemu_launch(set_to_nine, &arguments, sizeof arguments, NULL));
    DO(item_unmap(item));
    cr_expect_eq(item_byte(item, BUFFER_SIZE - 1), wrong ? 0 : 9);
    cr_expect_null(cuemu_device_bytes(arguments.pointer, 1, CUEMU_READ), "only inside a kernel");
}

MISTAKE(stand_ins, are_checked_against_the_map, "use-after-unmap", ONCE)
{
    struct item *item = item_for_pointer(A_BUFFER);
    const struct stand_in arguments = {item_map_pointer(item), 4};

    if (wrong)
        DO(item_unmap(item));
    cr_assert(cuemu_launch(set_to_nine, &arguments, sizeof arguments, NULL));
}

FLAVOURED(expectations, one_that_is_not_met_fails, ONCE)
{
    cr_expect_not(cuemu_expect_finding("use-after-unmapp"));
    cr_assert(cuemu_expect_finding("use-after-unmap"));
    cr_expect_not(cuemu_verify());
    EXPECT_REASON("use-after-unmap did not occur");
    cr_expect(cuemu_verify(), "expectations end with the test");
}

FLAVOURED(reset, starts_another_test_afresh, ONCE)
{
    struct item *item = item_for_pointer(A_BUFFER);
    CUcontext context;
    void *pointer;

    cr_assert(cuemu_set_options("memory=1M") && cuemu_fail_call("cudaMalloc", 1, 0));
    cuemu_expect_finding("stale-handle");
    DO(item_map(item));
    EXPECT(item_map(item), ALREADY_MAPPED);
    cuemu_reset();
    cr_expect(item_state(item).registrations == 0 && !item_state(item).is_mapped);
    cr_expect_eq(cuemu_check_leaks(), 0);
    EXPECT(cuCtxGetCurrent(&context), NOT_INITIALIZED);
    EXPECT(cudaGetLastError(), OK);
    EXPECT(cudaMalloc(&pointer, 2 << 20), OK);
}

FLAVOURED(pictures, match_within_a_tolerance, GRAPHICS | RUNTIME_ONLY)
{
    static uint8_t texels[HEIGHT][ROW_BYTES];
    void *texture = item_create(A_TEXTURE)->com;
    char path[] = "/tmp/cuemu-test-XXXXXX";
    struct cuemu_subresource before, after;

    close(mkstemp(path));
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i / ROW_BYTES][i % ROW_BYTES] = (uint8_t)(i * 7 % 251);
    device.api->update(&device, texture, &A_TEXTURE, texels);
    cr_expect_not(cuemu_matches_png(texture, 0, path, 255), "an empty file is no picture");
    cr_assert(cuemu_save_png(texture, 0, path) && cuemu_query_subresource(texture, 0, &before));
    cr_expect(cuemu_matches_png(texture, 0, path, 0));

    texels[5][4 * 3 + 1] += 2;
    device.api->update(&device, texture, &A_TEXTURE, texels);
    cr_expect(cuemu_matches_png(texture, 0, path, 2));
    cr_expect_not(cuemu_matches_png(texture, 0, path, 1));
    EXPECT_REASON("G at (3, 5)");
    cr_expect(cuemu_query_subresource(texture, 0, &after) && after.hash != before.hash);
    cr_expect_not(cuemu_matches_png(item_create((struct spec){.width = 2})->com, 0, path, 255));
    cr_expect_not(cuemu_save_png(texture, 1, path));
    cr_expect_not(cuemu_save_png(texture, 0, "/no/such/directory/picture.png"));
    cr_expect_not(cuemu_read_subresource(texture, 0, texels, sizeof texels - 1));
    cr_expect_not(cuemu_save_png(device.com, 0, path));
    unlink(path);
}

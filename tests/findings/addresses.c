/* Accesses that miss their memory, or use the wrong kind of address. */
#include "findings/mistake.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

MISTAKE(out_of_bounds, one_word_past_a_buffer, "out-of-bounds", EVERY_FLAVOUR)
{
    launch_fill(item_map_pointer(item_for_pointer(A_BUFFER)), 0, WORDS + wrong, 1, 1, NULL);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong) {
        expect_message(
            "block (62,0,0) thread (8,0,0), writes 4 bytes out of bounds at offset 4000 ");
        expect_message("Buffer");
    }
}

MISTAKE(out_of_bounds, by_one_byte, "out-of-bounds", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    void *pointer;

    DO(cudaMalloc(&pointer, wrong ? 7 : 8));
    launch_read(pointer, 2, NULL);
    EXPECT(cudaDeviceSynchronize(), OK);
}

MISTAKE(out_of_bounds, before_the_start, "out-of-bounds", RUNTIME_ONLY)
{
    launch_read(item_map_pointer(item_for_pointer(A_BUFFER)) - (wrong ? 4 : 0), 2, NULL);
}

MISTAKE(out_of_bounds, from_one_face_into_the_next, "out-of-bounds", LEGACY)
{
    struct item *cube = item_for_pointer((struct spec){CUBE, 64});
    uint8_t *face = item_map_pointer(cube);
    size_t pitch = 0;

    DO(call_pitch(cube, 0, 0, &pitch, NULL));
    launch_fill(face, pitch, 64, 64 + wrong, 1, NULL);
    EXPECT(cudaDeviceSynchronize(), OK);
}

MISTAKE(out_of_bounds, by_a_fill_of_all_faces_at_once, "out-of-bounds", LEGACY)
{
    struct item *cube = item_for_pointer((struct spec){CUBE, 64});
    uint8_t *face = item_map_pointer(cube);
    size_t size = 0;

    DO(call_size(cube, 0, 0, &size));
    EXPECT(cudaMemset(face, 0, wrong ? 6 * size : size), wrong ? INVALID_VALUE : OK);
}

MISTAKE(out_of_bounds, far_from_any_memory_is_a_sticky_fault, "out-of-bounds", RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    uint8_t *pointer = item_map_pointer(item);
    const int code = wrong ? cudaErrorIllegalAddress : OK;

    launch_fill(wrong ? NULL : pointer, 0, 1, 1, 1, NULL);
    EXPECT(cudaGetLastError(), OK);
    EXPECT(cudaDeviceSynchronize(), code);
    EXPECT(item_unmap(item), code);
    if (wrong)
        EXPECT_REASON("kernel fill(");
    EXPECT(call_unregister(item), code);
}

MISTAKE(out_of_bounds, in_shared_memory, "out-of-bounds", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    launch_shared_store(wrong ? 16 : 15);
    if (wrong)
        expect_message("shared memory of 64 bytes");
}

MISTAKE(out_of_bounds, before_shared_memory, "out-of-bounds", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    launch_shared_store(wrong ? -1 : 0);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("offset -4 in shared memory");
}

MISTAKE(out_of_bounds, toward_another_shared_variable, "out-of-bounds",
        GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    launch_neighbour_store(wrong ? -1 : 0);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message(
            "offset -4 in shared memory of 64 bytes, the variable neighbour_store(int)::after");
}

MISTAKE(out_of_bounds, past_a_block_from_malloc, "out-of-bounds", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    launch_heap_store(wrong ? 16 : 15, false);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("offset 64 in a block from malloc of 64 bytes");
}

MISTAKE(out_of_bounds, in_a_freed_block, "out-of-bounds", GRAPHICS | D3D9 | RUNTIME_ONLY)
{
    launch_heap_store(0, wrong);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("heap memory that is freed");
}

MISTAKE(out_of_bounds, on_a_surface, "out-of-bounds", GRAPHICS | RUNTIME_ONLY)
{
    launch_surface_store(surface_on(item_map_array(item_for_surface())),
                         wrong ? ROW_BYTES : ROW_BYTES - 4);
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorIllegalAddress : OK);
}

MISTAKE(out_of_bounds, by_a_texture_larger_than_its_memory, "out-of-bounds",
        GRAPHICS | D3D11 | RUNTIME_ONLY)
{
    uint8_t *pointer = item_map_pointer(item_for_pointer(A_BUFFER)), fetched = 0;
    const struct cudaResourceDesc resource = {
        cudaResourceTypeLinear,
        .res.linear = {pointer, {32, 0, 0, 0, cudaChannelFormatKindUnsigned}, 1 << 20}};
    cudaTextureObject_t texture;

    DO(cudaCreateTextureObject(&texture, &resource, &(struct cudaTextureDesc){0}, NULL));
    DO(cudaMemset(pointer + BUFFER_SIZE - 4, 7, 4));
    launch_linear_fetch(texture, WORDS - 1 + wrong, pointer);
    EXPECT(cudaMemcpy(&fetched, pointer, 1, cudaMemcpyDeviceToHost), OK);
    cr_expect_eq(fetched, wrong ? 0 : 7);
}

MISTAKE(misaligned_access, through_a_pointer, "misaligned-access", EVERY_FLAVOUR)
{
    launch_read(item_map_pointer(item_for_pointer(A_BUFFER)) + (wrong ? 2 : 4), 1, NULL);
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorMisalignedAddress : OK);
}

MISTAKE(misaligned_access, surface_x_in_texels, "misaligned-access", GRAPHICS | RUNTIME_ONLY)
{
    launch_surface_store(surface_on(item_map_array(item_for_surface())), wrong ? 1 : 4);
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorMisalignedAddress : OK);
}

#define ID "pitch-ignored"

static uint8_t *padded_texture(unsigned width, unsigned height, size_t *pitch)
{
    struct item *item = item_for_pointer((struct spec){.width = width, .height = height});
    uint8_t *pointer = item_map_pointer(item);

    DO(call_pitch(item, 0, 0, pitch, NULL));
    return pointer;
}

MISTAKE(pitch_ignored, by_a_kernel_at_any_size, ID, LEGACY)
{
    static const unsigned sizes[][2] = {{100, 60}, {100, 64}, {32, 32}, {3, 2}, {65, 300}};

    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const unsigned width = sizes[i][0], height = sizes[i][1];
        struct cuemu_finding finding = {0};
        size_t pitch = 0;
        uint8_t *pointer = padded_texture(width, height, &pitch);

        launch_fill(pointer, wrong ? width * 4ul : pitch, width, height, 1, NULL);
        cuemu_get_finding(0, &finding);
        cr_expect_eq(finding.count, wrong ? i + 1 : 0, "%ux%u", width, height);
    }
}

MISTAKE(pitch_ignored, by_a_flat_copy, ID, LEGACY)
{
    static const uint8_t texels[HEIGHT][ROW_BYTES];
    size_t pitch = 0;
    uint8_t *pointer = padded_texture(WIDTH, HEIGHT, &pitch);

    if (wrong)
        DO(cudaMemcpy(pointer, texels, sizeof texels, cudaMemcpyHostToDevice));
    else
        DO(cudaMemcpy2D(pointer, pitch, texels, ROW_BYTES, ROW_BYTES, HEIGHT,
                        cudaMemcpyHostToDevice));
}

MISTAKE(pitch_ignored, touching_padding_alone_is_legal, ID, LEGACY | RUNTIME_ONLY)
{
    size_t pitch = 0;
    uint8_t *pointer = padded_texture(WIDTH, HEIGHT, &pitch);

    for (size_t rows = 1; rows <= HEIGHT; rows++) {
        DO(cudaMemset(pointer, 0, pitch * rows));
        launch_fill(pointer, pitch, WIDTH + 12, rows, 1, NULL);
    }
    if (wrong)
        DO(cudaMemset2D(pointer, ROW_BYTES, 0, ROW_BYTES, HEIGHT));
}

#undef ID
#define ID "array-used-as-pointer"

MISTAKE(array_used_as_pointer, in_a_copy, ID, EVERY_FLAVOUR)
{
    cudaArray_t array = item_map_array(item_for_array(A_TEXTURE));
    const uint32_t texel = 1;

    if (!wrong) {
        DO(cudaMemcpyToArray(array, 0, 0, &texel, 4, cudaMemcpyHostToDevice));
        return;
    }
    EXPECT(cudaMemcpy(array, &texel, 4, cudaMemcpyHostToDevice), INVALID_VALUE);
    expect_message("100x60");
}

MISTAKE(array_used_as_pointer, as_a_kernels_pixels, ID, RUNTIME_ONLY)
{
    cudaArray_t array = item_map_array(item_for_array(A_TEXTURE));

    if (wrong)
        launch_fill(array, ROW_BYTES, WIDTH, HEIGHT, 1, NULL);
    else
        launch_texture_read(texture_on(array), 0, 0);
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorIllegalAddress : OK);
    if (wrong)
        expect_message("100x60");
}

/* The access ends the process, so a child makes it. */
FLAVOURED(host_access, to_a_mapped_pointer, EVERY_FLAVOUR)
{
    volatile uint8_t *pointer = item_map_pointer(item_for_pointer(A_BUFFER));
    FILE *errors = tmpfile();
    char line[256] = "";
    uint8_t byte;
    int status = 0;

    DO(cudaMemcpy(&byte, (const uint8_t *)pointer + 3, 1, cudaMemcpyDeviceToHost));
    cr_assert_not_null(errors);
    if (fork() == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(fileno(errors), STDERR_FILENO);
        _exit(pointer[3]);
    }
    wait(&status);
    rewind(errors);
    cr_expect(WIFSIGNALED(status) && fgets(line, sizeof line, errors));
    cr_expect(strstr(line, "host-access-to-device-memory: the CPU accessed byte 3 "), "%s", line);
    fclose(errors);
}

MISTAKE(wrong_context, a_texture_object, "wrong-context", GRAPHICS | D3D11 | RUNTIME_ONLY)
{
    const cudaTextureObject_t texture = texture_on(item_map_array(item_for_array(A_TEXTURE)));
    CUcontext other = NULL;

    if (wrong)
        DO(cuCtxCreate(&other, 0, 0));
    launch_texture_read(texture, 0, 0);
    if (wrong) {
        expect_message("another context");
        DO(cuCtxDestroy(other));
    }
    DO(cudaDestroyTextureObject(texture));
}

MISTAKE(wrong_context, memory_of_another_device, "wrong-context",
        GRAPHICS | D3D11 | RUNTIME_ONLY | BARE)
{
    void *words;

    cr_assert(cuemu_set_options("adapters=cuda,cuda"));
    DO(cudaSetDevice(0));
    DO(cudaMalloc(&words, 4));
    DO(cudaSetDevice(1));
    if (!wrong)
        DO(cudaDeviceEnablePeerAccess(0, 0));
    launch_increment(words, 1);
    if (!wrong)
        DO(cudaDeviceDisablePeerAccess(0));
    EXPECT(cudaDeviceSynchronize(), wrong ? cudaErrorIllegalAddress : OK);
    if (wrong)
        expect_message("no peer access");
    DO(cudaDeviceReset());
    DO(cudaFree(words));
}

MISTAKE(unreadable_texture, of_another_shape, "unreadable-texture", GRAPHICS | RUNTIME_ONLY)
{
    const cudaTextureObject_t texture = texture_on(item_map_array(item_for_surface()));
    uint8_t *pointer = item_map_pointer(item_for_pointer(A_BUFFER));

    if (wrong)
        launch_linear_fetch(texture, 0, pointer);
    else
        launch_texture_read(texture, 0, 0);
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("another shape than that of");
}

MISTAKE(unreadable_texture, that_is_not_bound, "unreadable-texture", GRAPHICS | RUNTIME_ONLY)
{
    cudaArray_t array = item_map_array(item_for_surface());
    CUmodule module;
    CUfunction kernel;
    CUtexref reference;

    DO(cuModuleLoadData(&module,
                        ".version 6.0\n.target sm_52\n.address_size 64\n.global .texref picture;"
                        ".entry k() { tex.2d.v4.u32.f32 {_, _, _, _}, [picture, {0.0, 0.0}]; }"));
    DO(cuModuleGetFunction(&kernel, module, "k"));
    DO(cuModuleGetTexRef(&reference, module, "picture"));
    if (!wrong)
        DO(cuTexRefSetArray(reference, (CUarray)array, CU_TRSA_OVERRIDE_FORMAT));
    DO(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("not bound");
    DO(cuModuleUnload(module));
}

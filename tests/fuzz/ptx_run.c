/*
 * Runs each kernel of a module. Every parameter is the address of one buffer, and every handle but
 * zero names some texture. The input's size picks the shape of the launch.
 */
#include "ptx_module.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>

enum { HEAP_ADDRESS = 0x40000000, HEAP_BYTES = 4096, TEXTURES = 96, STEP_LIMIT = 200 };

struct device {
    struct ptx_module *module;
    uint8_t *memory, *heap;
    size_t salt;
};

static void image_fill(struct texture_image *image)
{
    size_t size = 0, offsets[TEXTURE_MAX_LEVELS];

    for (uint32_t i = 0; i < image->level_count; i++) {
        struct texture_level *level = &image->levels[i];

        level->width = 5 >> i;
        level->height = image->dimensions > 1 ? level->width : 1;
        level->depth = image->dimensions > 2 ? level->width : 1;
        level->pitch =
            round_up((size_t)level->width * image->channel_count * image->channel_bytes, 8);
        level->slice_pitch = level->pitch * level->height;
        level->layer_pitch = level->slice_pitch * level->depth;
        offsets[i] = size;
        size += level->layer_pitch * image->layer_count;
    }

    uint8_t *bytes = calloc(1, size + !size);

    for (uint32_t i = 0; i < image->level_count; i++)
        image->levels[i].bytes = bytes + offsets[i];
}

/* Each number gives another mixture of shape, format and sampler. */
static void texture_make(struct texture *texture, unsigned number)
{
    static const struct texture_image shapes[] = {
        {.dimensions = 1, .layer_count = 1, .is_linear = true},
        {.dimensions = 1, .layer_count = 1},
        {.dimensions = 2, .layer_count = 1},
        {.dimensions = 3, .layer_count = 1},
        {.dimensions = 1, .layer_count = 3, .is_layered = true},
        {.dimensions = 2, .layer_count = 2, .is_layered = true},
        {.dimensions = 2, .layer_count = 6, .is_cube = true},
        {.dimensions = 2, .layer_count = 12, .is_cube = true, .is_layered = true},
    };
    struct texture_image *image = &texture->image;
    const uint32_t bits = (number + 1) * 2654435761U >> 8;

    *image = shapes[number % ARRAY_SIZE(shapes)];
    image->kind = bits % 3;
    image->channel_count = 1 << bits / 3 % 3;
    image->channel_bytes =
        image->kind == TEXTURE_CHANNEL_FLOAT ? 2 << bits / 9 % 2 : 1 << bits / 9 % 3;
    image->level_count = image->is_linear || bits & 1 << 5 ? 1 : 3;
    image->watch = (struct texture_watch){texture, bits & 1 << 6, bits & 1 << 7};
    image_fill(image);
    texture->sampler = (struct texture_sampler){
        .address_modes = {bits >> 8 & 3, bits >> 10 & 3, bits >> 12 & 3},
        .linear_filter = bits & 1 << 14,
        .linear_mip_filter = bits & 1 << 15,
        .normalized_coordinates = bits & 1 << 16,
        .normalized_read = bits & 3 << 17,
        .srgb = bits & 1 << 19,
        .seamless_cube = bits & 1 << 20,
        .max_level = 2,
        .max_anisotropy = bits & 1 << 21 ? 4 : 0,
    };
}

static const struct texture *find_texture(void *context, uint64_t handle, bool is_surface UNUSED,
                                          const struct ptx_place *place UNUSED)
{
    static struct texture textures[TEXTURES];
    const unsigned number = (handle + ((const struct device *)context)->salt) % TEXTURES;

    if (!textures[number].image.level_count)
        texture_make(&textures[number], number);
    return handle ? &textures[number] : NULL;
}

static bool find_region(void *context, uint64_t address, struct ptx_region *region)
{
    const struct device *device = context;
    size_t count;
    const struct ptx_symbol *symbols = ptx_module_symbols(device->module, &count);

    *region = (struct ptx_region){MEMORY_ADDRESS,
                                  MEMORY_BYTES,
                                  device->memory,
                                  {context, device->salt & 8, device->salt & 8}};
    if (address - HEAP_ADDRESS < HEAP_BYTES)
        *region = (struct ptx_region){HEAP_ADDRESS, HEAP_BYTES, device->heap, {0}};
    for (size_t i = 0; i < count; i++) {
        if (symbols[i].bytes && address - symbols[i].address < symbols[i].size)
            *region =
                (struct ptx_region){symbols[i].address, symbols[i].size, symbols[i].bytes, {0}};
    }
    return address - region->address < region->size;
}

static void observe(void *context UNUSED, const struct ptx_touch *touch)
{
    ptx_touch_place(touch, touch->spans[0].offset, &(struct ptx_place){0});
}

static enum status answer_fault(void *context, const struct ptx_fault *fault UNUSED)
{
    return ((const struct device *)context)->salt & 16 ? STATUS_ILLEGAL_ADDRESS : STATUS_OK;
}

static void print(void *context UNUSED, const char *text UNUSED, size_t length UNUSED,
                  bool is_error UNUSED)
{
}

static void kernel_launch(const struct ptx_kernel *kernel, struct ptx_module *module, size_t salt)
{
    /* Mostly small, as each warp costs as much again under the sanitizers. */
    static const struct ptx_launch shapes[] = {
        {{1, 1, 1}, {1, 1, 1}},  {{1, 1, 1}, {5, 1, 1}},   {{2, 1, 1}, {3, 2, 1}},
        {{1, 1, 1}, {32, 1, 1}}, {{1, 1, 1}, {11, 3, 1}},  {{1, 2, 2}, {2, 1, 2}},
        {{1, 1, 1}, {1, 1, 1}},  {{1, 1, 1}, {64, 1, 1}},  {{1, 1, 1}, {4, 1, 1}},
        {{1, 1, 1}, {8, 4, 1}},  {{1, 1, 1}, {129, 1, 2}},
    };
    const size_t parameter_bytes = ptx_kernel_info(kernel)->parameter_bytes;
    uint8_t *parameters = malloc(parameter_bytes + !parameter_bytes);
    struct device device = {module, malloc(MEMORY_BYTES), calloc(1, HEAP_BYTES), salt};
    const struct ptx_machine machine = {&device, find_region,  find_texture,
                                        observe, answer_fault, print};
    struct ptx_launch launch = shapes[salt % ARRAY_SIZE(shapes)];

    for (size_t i = 0; i < parameter_bytes; i++)
        parameters[i] = (uint8_t)((uint64_t)MEMORY_ADDRESS >> i % 8 * 8);
    /* Kernels load their operands from here: zeros, NaNs and whatever else. */
    memset(device.memory, (int)(salt / 32 % 4 * 0x55), MEMORY_BYTES);
    for (size_t i = 0; i < 256; i += 3)
        device.memory[i] = (uint8_t)(i * salt);
    launch.parameters = parameters;
    launch.dynamic_shared_bytes = 256;
    launch.workers = 1;
    launch.step_limit = STEP_LIMIT;
    launch.stack_bytes = 256;
    if (status_is_good(ptx_heap_create(HEAP_ADDRESS, HEAP_BYTES, &launch.heap)))
        status_is_good(ptx_run(kernel, &launch, &machine));
    ptx_heap_free(launch.heap);
    free(device.memory);
    free(device.heap);
    free(parameters);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kernels_visit(data, size, kernel_launch);
    return 0;
}

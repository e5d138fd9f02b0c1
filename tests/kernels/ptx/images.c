#include "images.h"

#include <string.h>

/* Wide enough for every pitched shape, and a multiple of any device's pitch alignment. */
enum { PITCH = 512 };

static size_t shrink(unsigned size, unsigned level)
{
    return size >> level ? size >> level : 1;
}

static CUDA_MEMCPY3D image_level_extent(const struct image *image, unsigned level)
{
    const struct shape *shape = image->shape;
    bool has_layers = shape->flags & (CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP);

    return (CUDA_MEMCPY3D){
        .WidthInBytes =
            shrink(shape->size[0], level) * image->format->channels * image->format->channel_bytes,
        .Height = shrink(shape->size[1], level),
        .Depth = shrink(shape->size[2], has_layers ? 0 : level),
    };
}

size_t image_size(const struct image *image)
{
    size_t size = 0;

    for (unsigned level = 0; level < shrink(image->shape->levels, 0); level++) {
        CUDA_MEMCPY3D extent = image_level_extent(image, level);

        size += extent.WidthInBytes * extent.Height * extent.Depth;
    }
    return size;
}

/* Returns the end of the level's texels. */
static const uint8_t *image_write_level(const struct image *image, unsigned level, CUarray array,
                                        const uint8_t *texels)
{
    CUDA_MEMCPY3D copy = image_level_extent(image, level);

    copy.srcMemoryType = CU_MEMORYTYPE_HOST;
    copy.srcHost = texels;
    copy.srcPitch = copy.WidthInBytes;
    copy.srcHeight = copy.Height;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
    copy.dstArray = array;
    REQUIRE(cuMemcpy3D(&copy));
    return texels + copy.WidthInBytes * copy.Height * copy.Depth;
}

static void image_create_in_array(struct image *image, const uint8_t *texels)
{
    const struct shape *shape = image->shape;
    CUDA_RESOURCE_DESC *resource = &image->resource;
    CUDA_ARRAY3D_DESCRIPTOR descriptor = {shape->size[0],          shape->size[1],
                                          shape->size[2],          image->format->format,
                                          image->format->channels, shape->flags};

    if (shape->storage == STORAGE_ARRAY) {
        resource->resType = CU_RESOURCE_TYPE_ARRAY;
        REQUIRE(cuArray3DCreate(&resource->res.array.hArray, &descriptor));
        image_write_level(image, 0, resource->res.array.hArray, texels);
        return;
    }
    resource->resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
    REQUIRE(
        cuMipmappedArrayCreate(&resource->res.mipmap.hMipmappedArray, &descriptor, shape->levels));
    for (unsigned level = 0; level < shape->levels; level++) {
        CUarray array;

        REQUIRE(cuMipmappedArrayGetLevel(&array, resource->res.mipmap.hMipmappedArray, level));
        texels = image_write_level(image, level, array, texels);
    }
}

static void image_create_in_memory(struct image *image, const uint8_t *texels)
{
    CUDA_MEMCPY3D extent = image_level_extent(image, 0);
    CUDA_RESOURCE_DESC *resource = &image->resource;
    CUdeviceptr memory;

    REQUIRE(cuMemAlloc(&memory, extent.WidthInBytes + PITCH * extent.Height));
    for (size_t y = 0; y < extent.Height; y++)
        REQUIRE(cuMemcpyHtoD(memory + y * PITCH, texels + y * extent.WidthInBytes,
                             extent.WidthInBytes));
    if (image->shape->storage == STORAGE_LINEAR) {
        resource->resType = CU_RESOURCE_TYPE_LINEAR;
        resource->res.linear.devPtr = memory;
        resource->res.linear.format = image->format->format;
        resource->res.linear.numChannels = image->format->channels;
        resource->res.linear.sizeInBytes = extent.WidthInBytes;
        return;
    }
    resource->resType = CU_RESOURCE_TYPE_PITCH2D;
    resource->res.pitch2D.devPtr = memory;
    resource->res.pitch2D.format = image->format->format;
    resource->res.pitch2D.numChannels = image->format->channels;
    resource->res.pitch2D.width = image->shape->size[0];
    resource->res.pitch2D.height = extent.Height;
    resource->res.pitch2D.pitchInBytes = PITCH;
}

void image_create(struct image *image, const void *texels)
{
    if (image->shape->storage == STORAGE_ARRAY || image->shape->storage == STORAGE_MIPMAPPED)
        image_create_in_array(image, texels);
    else
        image_create_in_memory(image, texels);
}

void image_read(const struct image *image, void *texels)
{
    CUDA_MEMCPY3D copy = image_level_extent(image, 0);

    copy.srcMemoryType = CU_MEMORYTYPE_ARRAY;
    copy.srcArray = image->resource.res.array.hArray;
    copy.dstMemoryType = CU_MEMORYTYPE_HOST;
    copy.dstHost = texels;
    copy.dstPitch = copy.WidthInBytes;
    copy.dstHeight = copy.Height;
    REQUIRE(cuMemcpy3D(&copy));
}

void image_destroy(const struct image *image)
{
    const CUDA_RESOURCE_DESC *resource = &image->resource;

    switch (image->shape->storage) {
    case STORAGE_ARRAY:
        REQUIRE(cuArrayDestroy(resource->res.array.hArray));
        break;
    case STORAGE_MIPMAPPED:
        REQUIRE(cuMipmappedArrayDestroy(resource->res.mipmap.hMipmappedArray));
        break;
    case STORAGE_LINEAR:
        REQUIRE(cuMemFree(resource->res.linear.devPtr));
        break;
    case STORAGE_PITCHED:
        REQUIRE(cuMemFree(resource->res.pitch2D.devPtr));
        break;
    }
}

void image_write_kernel(struct text *ptx, const char *declarations, const char *code,
                        unsigned lanes)
{
    static const char *const operands[OPERAND_COUNT] = {
        "x", "y", "z", "layer", "level", "u0", "u1", "u2", "v0", "v1", "v2", "o0", "o1", "o2"};

    text_add(ptx,
             CURRENT_HEADER
             "%s\n" KERNEL_HEAD "{\n"
             ".reg .b32 x, y, z, layer, level, u<3>, v<3>, o<3>, d<4>, i, t; .reg .b16 h<4>;\n"
             ".reg .b64 handle, in, out, w<2>; .reg .pred p;\n"
             "mov.u32 i, %%ctaid.x; mov.u32 t, %%ntid.x; mul.lo.u32 i, i, t; mov.u32 t, %%tid.x;\n"
             "add.u32 i, i, t; ld.param.u64 handle, [extra];\n"
             "ld.param.u64 in, [inputs]; mad.wide.u32 in, i, 4, in;\n"
             "ld.param.u64 out, [outputs]; mad.wide.u32 out, i, 4, out;\n"
             "mov.b32 d0, 0; mov.b32 d1, 0; mov.b32 d2, 0; mov.b32 d3, 0;\n",
             declarations);
    for (unsigned i = 0; i < OPERAND_COUNT; i++)
        text_add(ptx, "ld.global.b32 %s, [in+%u];\n", operands[i], 4 * lanes * i);
    text_add(ptx, "%s;\n", code);
    for (unsigned i = 0; i < 4; i++)
        text_add(ptx, "st.global.b32 [out+%u], d%u;\n", 4 * lanes * i, i);
    text_add(ptx, "}\n");
}

const char *coordinates_from_geometry(const char *geometry)
{
    if (!strcmp(geometry, "1d"))
        return "{x}";
    if (!strcmp(geometry, "2d"))
        return "{x, y}";
    if (!strcmp(geometry, "a1d"))
        return "{layer, x}";
    if (!strcmp(geometry, "a2d"))
        return "{layer, x, y, y}";
    return strcmp(geometry, "acube") ? "{x, y, z, z}" : "{layer, x, y, z}";
}

#include "generate/resources.h"

static const struct texel_format bytes_format = {"", 1};

static const struct texel_format formats9[] = {
    {"A8R8G8B8", 4},
    {"X8R8G8B8", 4},
    {"A8B8G8R8", 4},
    {"G16R16", 4},
    {"A16B16G16R16", 8},
    {"A8", 1},
    {"L8", 1},
    {"A8L8", 2},
    {"L16", 2},
    {"Q8W8V8U8", 4},
    {"V16U16", 4},
    {"R16F", 2},
    {"A16B16G16R16F", 8},
    {"G16R16F", 4},
    {"R32F", 4},
    {"G32R32F", 8},
    {"A32B32G32R32F", 16},
};

static const struct texel_format dxgi_formats[] = {
    {"R8_UNORM", 1},
    {"R8_SINT", 1},
    {"A8_UNORM", 1},
    {"R8G8_UINT", 2},
    {"R8G8_SNORM", 2},
    {"R8G8B8A8_UNORM", 4},
    {"R8G8B8A8_UNORM_SRGB", 4},
    {"R8G8B8A8_SINT", 4},
    {"B8G8R8A8_UNORM", 4},
    {"R16_FLOAT", 2},
    {"R16_UINT", 2},
    {"R16G16_UNORM", 4},
    {"R16G16_SINT", 4},
    {"R16G16B16A16_FLOAT", 8},
    {"R16G16B16A16_SNORM", 8},
    {"R32_FLOAT", 4},
    {"R32_UINT", 4},
    {"R32G32_SINT", 8},
    {"R32G32_FLOAT", 8},
    {"R32G32B32A32_FLOAT", 16},
    {"R32G32B32A32_UINT", 16},
};

void direct3d_open(void)
{
    if (model.version == 9) {
        emit("window = window_create(64, 64)");
        emit("direct3d = Direct3DCreate9(D3D_SDK_VERSION)");
        emit("IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window, "
             "D3DCREATE_HARDWARE_VERTEXPROCESSING, {.SwapEffect = D3DSWAPEFFECT_DISCARD, "
             ".Windowed = TRUE}, &device)");
    } else if (model.version == 10) {
        emit("D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, "
             "&device)");
    } else {
        emit("D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, "
             "D3D11_SDK_VERSION, "
             "&device, NULL, &context)");
    }
}

unsigned resource_parts(const struct resource *resource)
{
    return resource->levels * resource->layers;
}

static unsigned level_size(unsigned size, unsigned level)
{
    return (unsigned)max_u64(size >> level, 1);
}

struct extent resource_extent(const struct resource *resource, unsigned part)
{
    const unsigned level = part % resource->levels;

    return (struct extent){level_size(resource->width, level) * resource->format->bytes,
                           level_size(resource->height, level), level_size(resource->depth, level)};
}

const char *resource_interface(const struct resource *resource)
{
    static const char *const names[2][SHAPE_COUNT] = {
        {"IDirect3DVertexBuffer9", "IDirect3DTexture9", "IDirect3DVolumeTexture9",
         "IDirect3DCubeTexture9"},
        {"ID3D@Buffer", "ID3D@Texture2D", "ID3D@Texture3D", "ID3D@Texture2D", "ID3D@Texture2D"}};

    return names[model.version > 9][resource->shape];
}

static void create_version9(const struct resource *resource, const char *name)
{
    const char *rest = phrase("%u, D3DUSAGE_DYNAMIC, D3DFMT_%s, D3DPOOL_DEFAULT, &%s, NULL",
                              resource->levels, resource->format->name, name);

    if (resource->shape == SHAPE_BUFFER)
        emit("IDirect3DDevice9_CreateVertexBuffer(device, %u, 0, 0, D3DPOOL_DEFAULT, &%s, NULL)",
             resource->width, name);
    else if (resource->shape == SHAPE_2D)
        emit("IDirect3DDevice9_CreateTexture(device, %u, %u, %s)", resource->width,
             resource->height, rest);
    else if (resource->shape == SHAPE_CUBE)
        emit("IDirect3DDevice9_CreateCubeTexture(device, %u, %s)", resource->width, rest);
    else
        emit("IDirect3DDevice9_CreateVolumeTexture(device, %u, %u, %u, %s)", resource->width,
             resource->height, resource->depth, rest);
}

static void create_version1x(const struct resource *resource, const char *name, bool is_staging)
{
    const char *bind = resource->shape == SHAPE_BUFFER ? "VERTEX_BUFFER" : "SHADER_RESOURCE";
    const char *use = is_staging
                          ? ".Usage = D3D@_USAGE_STAGING, .CPUAccessFlags = D3D@_CPU_ACCESS_READ"
                          : phrase(".BindFlags = D3D@_BIND_%s", bind);
    const char *size =
        phrase(".Width = %u, .Height = %u, .MipLevels = %u, .Format = DXGI_FORMAT_%s",
               resource->width, resource->height, resource->levels, resource->format->name);

    if (resource->shape == SHAPE_BUFFER)
        emit("ID3D@Device_CreateBuffer(device, {.ByteWidth = %u, %s}, NULL, &%s)", resource->width,
             use, name);
    else if (resource->shape == SHAPE_3D)
        emit("ID3D@Device_CreateTexture3D(device, {%s, .Depth = %u, %s}, NULL, &%s)", size,
             resource->depth, use, name);
    else
        emit("ID3D@Device_CreateTexture2D(device, {%s, .ArraySize = %u, .SampleDesc = {1, 0}, "
             "%s%s}, NULL, &%s)",
             size, resource->layers, use,
             resource->shape == SHAPE_CUBE ? ", .MiscFlags = D3D@_RESOURCE_MISC_TEXTURECUBE" : "",
             name);
}

static void texture_choose(struct resource *resource)
{
    resource->format = model.version == 9 ? &formats9[roll(ARRAY_SIZE(formats9))]
                                          : &dxgi_formats[roll(ARRAY_SIZE(dxgi_formats))];
    resource->width = roll_between(4, 24);
    resource->height = resource->shape == SHAPE_CUBE ? resource->width : roll_between(1, 12);
    resource->depth = resource->shape == SHAPE_3D ? roll_between(2, 4) : 1;
    resource->layers = resource->shape == SHAPE_CUBE     ? 6
                       : resource->shape == SHAPE_LAYERS ? roll_between(2, 3)
                                                         : 1;
    resource->levels = roll_between(1, resource->shape == SHAPE_CUBE ? 2 : 3);
}

static void resource_create(unsigned index)
{
    struct resource *resource = &model.resources[index];
    const unsigned shape = roll(model.version == 9 ? SHAPE_COUNT : SHAPE_COUNT + 1);

    /* Buffers come up twice as often. Direct3D 9 has no layers. */
    *resource = (struct resource){
        true, shape ? shape - 1 : SHAPE_BUFFER, &bytes_format, 0, 1, 1, 1, 1, .context = 0};
    if (resource->shape == SHAPE_BUFFER)
        resource->width = 4 * roll_between(1, 80);
    else
        texture_choose(resource);
    if (model.version == 9)
        create_version9(resource, phrase("r%u", index));
    else
        create_version1x(resource, phrase("r%u", index), false);
    for (unsigned part = 0; part < resource_parts(resource); part++)
        resource_fill(index, part);
}

struct resource *resource_chosen(void)
{
    return &model.resources[model.chosen];
}

void resource_choose(void)
{
    model.chosen = roll(RESOURCES);
    if (!resource_chosen()->is_alive)
        resource_create(model.chosen);
}

static const char *part_phrase(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];

    if (resource->shape == SHAPE_CUBE)
        return phrase("r%u, %u, %u", index, part / resource->levels, part % resource->levels);
    return phrase("r%u, %u", index, part);
}

void resource_lock(unsigned index, unsigned part, const char *output, const char *area,
                   const char *flags)
{
    const struct resource *resource = &model.resources[index];

    if (resource->shape == SHAPE_BUFFER)
        emit("IDirect3DVertexBuffer9_Lock(r%u, %s, %s, %s)", index, area, output, flags);
    else
        emit("%s_Lock%s(%s, %s, %s, %s)", resource_interface(resource),
             resource->shape == SHAPE_3D ? "Box" : "Rect", part_phrase(index, part), output, area,
             flags);
}

void resource_unlock(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];

    if (resource->shape == SHAPE_BUFFER)
        emit("IDirect3DVertexBuffer9_Unlock(r%u)", index);
    else
        emit("%s_Unlock%s(%s)", resource_interface(resource),
             resource->shape == SHAPE_3D ? "Box" : "Rect", part_phrase(index, part));
}

/* Names the result bits, pitch and slice, as far as the shape has them. */
static void part_lock(unsigned index, unsigned part, const char *flags)
{
    const enum shape shape = model.resources[index].shape;

    resource_lock(index, part,
                  shape == SHAPE_BUFFER ? "&bits"
                  : shape == SHAPE_3D   ? "{&pitch, &slice, &bits}"
                                        : "{&pitch, &bits}",
                  shape == SHAPE_BUFFER ? "0, 0" : "NULL", flags);
}

static const char *slice_phrase(enum shape shape, unsigned slice)
{
    return shape == SHAPE_BUFFER ? "bits, 0"
           : slice               ? phrase("bits + %u * slice, pitch", slice)
                                 : "bits, pitch";
}

const char *resource_updater(void)
{
    return model.version == 10 ? "ID3D10Device_UpdateSubresource(device"
                               : "ID3D11DeviceContext_UpdateSubresource(context";
}

void resource_fill(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];
    const struct extent extent = resource_extent(resource, part);

    if (model.version > 9) {
        emit("%s, r%u, %u, NULL, noise + %u, %u, %u)", resource_updater(), index, part,
             roll(NOISE_OFFSETS), extent.row_bytes, extent.row_bytes * extent.rows);
        return;
    }

    const unsigned first = roll(256);
    fputs("data rows\n    ", model.file);
    for (unsigned i = 0; i < extent.row_bytes; i++)
        fprintf(model.file, "%02x", (first + i) % 256);
    fprintf(model.file, "\n%send\n",
            extent.rows > 1 ? phrase("    repeat %u\n", extent.rows - 1) : "");
    part_lock(index, part, "0");
    for (unsigned slice = 0; slice < extent.depth; slice++)
        emit("host_write(%s, rows)", slice_phrase(resource->shape, slice));
    resource_unlock(index, part);
}

static void staging_map(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];

    create_version1x(resource, "staging", true);
    if (model.version == 11) {
        emit("ID3D11DeviceContext_CopyResource(context, staging, r%u)", index);
        emit("ID3D11DeviceContext_Map(context, staging, %u, D3D11_MAP_READ, 0, {&bits, &pitch, "
             "&slice})",
             part);
        return;
    }
    emit("ID3D10Device_CopyResource(device, staging, r%u)", index);
    if (resource->shape == SHAPE_BUFFER)
        emit("ID3D10Buffer_Map(staging, D3D10_MAP_READ, 0, &bits)");
    else
        emit("%s_Map(staging, %u, D3D10_MAP_READ, 0, {&bits, &pitch%s})",
             resource_interface(resource), part, resource->shape == SHAPE_3D ? ", &slice" : "");
}

static void staging_unmap(const struct resource *resource, unsigned part)
{
    if (model.version == 11)
        emit("ID3D11DeviceContext_Unmap(context, staging, %u)", part);
    else
        emit("%s_Unmap(staging%s)", resource_interface(resource),
             resource->shape == SHAPE_BUFFER ? "" : phrase(", %u", part));
    emit("%s_Release(staging)", resource_interface(resource));
}

void resource_read_back(unsigned index, unsigned part)
{
    const struct resource *resource = &model.resources[index];
    const struct extent extent = resource_extent(resource, part);

    if (model.version == 9)
        part_lock(index, part, "D3DLOCK_READONLY");
    else
        staging_map(index, part);
    for (unsigned slice = 0; slice < extent.depth; slice++)
        emit("host_hash(%s, %u, %u)", slice_phrase(resource->shape, slice), extent.row_bytes,
             extent.rows);
    if (model.version == 9)
        resource_unlock(index, part);
    else
        staging_unmap(resource, part);
}

void resource_release(unsigned index)
{
    struct resource *resource = &model.resources[index];

    if (resource->is_alive)
        emit("%s_Release(r%u)", resource_interface(resource), index);
    resource->is_alive = false;
}

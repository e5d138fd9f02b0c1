#include "d3d1x/resource.h"

#include "d3d1x/mapping.h"
#include "d3d1x/sharing.h"
#include "resource/transfer.h"

/* Two flags moved up by four bits between the versions. */
enum {
    MISC_MOVED_10 = D3D10_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D10_RESOURCE_MISC_GDI_COMPATIBLE,
    MISC_MOVE = 4,
    MISC_KEPT = D3D10_RESOURCE_MISC_GENERATE_MIPS | D3D10_RESOURCE_MISC_SHARED |
                D3D10_RESOURCE_MISC_TEXTURECUBE,
    MISC_UNKNOWN = 1 << 30,
};

static const struct {
    DXGI_USAGE usage;
    UINT bind;
} dxgi_binds[] = {{DXGI_USAGE_SHADER_INPUT, D3D11_BIND_SHADER_RESOURCE},
                  {DXGI_USAGE_RENDER_TARGET_OUTPUT, D3D11_BIND_RENDER_TARGET},
                  {DXGI_USAGE_UNORDERED_ACCESS, D3D11_BIND_UNORDERED_ACCESS}};

const struct com_class resource1x_class = {.name = "buffer or texture"};

static UINT misc_from_10(UINT misc)
{
    return (misc & MISC_KEPT) | (misc & MISC_MOVED_10) << MISC_MOVE |
           (misc & ~(UINT)(MISC_KEPT | MISC_MOVED_10) ? MISC_UNKNOWN : 0);
}

/* With the flags as the face being called numbers them. */
static struct traits traits_for_caller(struct com_object *self)
{
    struct traits traits = resource1x_from(self)->traits;

    if (called_as_10(self)) {
        traits.misc = (traits.misc & MISC_KEPT) | (traits.misc >> MISC_MOVE & MISC_MOVED_10);
        traits.bind &= D3D11_BIND_UNORDERED_ACCESS - 1;
    }
    return traits;
}

/* Every description ends with these four. */
#define ACCESS_FROM_TRAITS(traits) (traits).usage, (traits).bind, (traits).cpu_access, (traits).misc
#define ACCESS_FROM_DESC(desc)                                                               \
    .usage = (desc)->Usage, .bind = (desc)->BindFlags, .cpu_access = (desc)->CPUAccessFlags, \
    .misc = (desc)->MiscFlags

static void buffer_GetDesc(struct com_object *self, buffer_desc_out output)
{
    const struct traits traits = traits_for_caller(self);
    const D3D11_BUFFER_DESC desc = {traits.width, ACCESS_FROM_TRAITS(traits), traits.stride};

    desc_give(output.v11, &desc, called_as_10(self) ? sizeof *output.v10 : sizeof desc);
}

static void texture1d_GetDesc(struct com_object *self, texture1d_desc_out output)
{
    const struct traits traits = traits_for_caller(self);
    const D3D11_TEXTURE1D_DESC desc = {traits.width, traits.levels, traits.layers, traits.format,
                                       ACCESS_FROM_TRAITS(traits)};

    desc_give(output.v11, &desc, sizeof desc);
}

static void texture2d_GetDesc(struct com_object *self, texture2d_desc_out output)
{
    const struct traits traits = traits_for_caller(self);
    const D3D11_TEXTURE2D_DESC desc = {traits.width,
                                       traits.height,
                                       traits.levels,
                                       traits.layers,
                                       traits.format,
                                       traits.samples,
                                       ACCESS_FROM_TRAITS(traits)};

    desc_give(output.v11, &desc, sizeof desc);
}

static void texture3d_GetDesc(struct com_object *self, texture3d_desc_out output)
{
    const struct traits traits = traits_for_caller(self);
    const D3D11_TEXTURE3D_DESC desc = {traits.width,  traits.height, traits.depth,
                                       traits.levels, traits.format, ACCESS_FROM_TRAITS(traits)};

    desc_give(output.v11, &desc, sizeof desc);
}

EITHER_ALIKE(dimension, RESOURCE_DIMENSION);

static void resource_GetType(struct com_object *self, dimension_out output)
{
    const D3D11_RESOURCE_DIMENSION dimension =
        D3D11_RESOURCE_DIMENSION_BUFFER + resource1x_from(self)->traits.kind;

    desc_give(output.v11, &dimension, sizeof dimension);
}

static void resource_SetEvictionPriority(struct com_object *self, UINT priority)
{
    resource1x_from(self)->eviction_priority = priority;
}

static UINT resource_GetEvictionPriority(struct com_object *self)
{
    return resource1x_from(self)->eviction_priority;
}

static HRESULT dxgi_SetEvictionPriority(struct com_object *self, UINT priority)
{
    resource_SetEvictionPriority(self, priority);
    return S_OK;
}

static HRESULT dxgi_GetEvictionPriority(struct com_object *self, UINT *priority)
{
    return ANSWER(priority, resource_GetEvictionPriority(self));
}

static HRESULT dxgi_GetDevice(struct com_object *self, const IID *iid, void **device)
{
    return com_QueryInterface(&device_of(self)->dxgi.object, iid, device);
}

static HRESULT dxgi_GetUsage(struct com_object *self, DXGI_USAGE *output)
{
    const struct resource1x *resource = resource1x_from(self);
    DXGI_USAGE usage = resource->chain_usage | (resource->share ? DXGI_USAGE_SHARED : 0);

    for (size_t i = 0; i < ARRAY_SIZE(dxgi_binds); i++)
        usage |= resource->traits.bind & dxgi_binds[i].bind ? dxgi_binds[i].usage : 0;
    return ANSWER(output, usage);
}

static HRESULT surface_GetDesc(struct com_object *self, DXGI_SURFACE_DESC *output)
{
    const struct traits *traits = &resource1x_from(self)->traits;
    const DXGI_SURFACE_DESC desc = {traits->width, traits->height, traits->format, traits->samples};

    return ANSWER(output, desc);
}

static HRESULT surface_GetResource(struct com_object *self, const IID *iid, void **resource,
                                   UINT *subresource)
{
    TRY_RESULT(ANSWER(subresource, 0));
    return com_QueryInterface(self, iid, resource);
}

static bool resource_offers(struct com_object *self, const IID *iid)
{
    const struct traits *traits = &resource1x_from(self)->traits;

    if (IsEqualIID(iid, &IID_IDXGIKeyedMutex))
        return traits->misc & D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX;
    if (IsEqualIID(iid, &IID_IDXGISurface) || IsEqualIID(iid, &IID_IDXGISurface1) ||
        IsEqualIID(iid, &IID_IDXGISurface2))
        return traits->levels == 1 && traits->layers == 1;
    return true;
}

static void resource_destroy(struct com_object *self)
{
    share_leave(resource1x_from(self));
    resource_release(self->graphics.resource);
}

#define SUBOBJECT_SLOTS DXGI_OBJECT_SLOTS, .GetDevice = dxgi_GetDevice

static const struct IDXGIResource1_methods dxgi_resource_methods = {
    SUBOBJECT_SLOTS,
    .GetSharedHandle = share_GetSharedHandle,
    .GetUsage = dxgi_GetUsage,
    .SetEvictionPriority = dxgi_SetEvictionPriority,
    .GetEvictionPriority = dxgi_GetEvictionPriority,
    .CreateSharedHandle = share_CreateSharedHandle,
};

static const struct IDXGISurface2_methods surface_methods = {
    SUBOBJECT_SLOTS,        .GetDesc = surface_GetDesc,         .Map = surface_Map,
    .Unmap = surface_Unmap, .GetResource = surface_GetResource,
};

static const struct IDXGIKeyedMutex_methods mutex_methods = {
    SUBOBJECT_SLOTS,
    .AcquireSync = share_AcquireSync,
    .ReleaseSync = share_ReleaseSync,
};

#define RESOURCE_SLOTS(prefix)                                             \
    CHILD_SLOTS, .GetType = resource_GetType, .GetDesc = prefix##_GetDesc, \
                 .SetEvictionPriority = resource_SetEvictionPriority,      \
                 .GetEvictionPriority = resource_GetEvictionPriority

#define RESOURCE_CLASS(prefix, Name, text, unmap, ...)                                        \
    static const struct ID3D11##Name##_methods prefix##_11 = {RESOURCE_SLOTS(prefix)};        \
    static const struct ID3D10##Name##_methods prefix##_10 = {                                \
        RESOURCE_SLOTS(prefix), .Map = prefix##_Map, .Unmap = unmap};                         \
    COM_CLASS(prefix##_class) = {                                                             \
        .name = text,                                                                         \
        .size = sizeof(struct resource1x),                                                    \
        .base = &resource1x_class,                                                            \
        .faces = {COM_FACE(ID3D11##Name, &prefix##_11), COM_FACE(ID3D10##Name, &prefix##_10), \
                  COM_FACE(IDXGIResource1, &dxgi_resource_methods),                           \
                  COM_FACE(IDXGIKeyedMutex, &mutex_methods), __VA_ARGS__},                    \
        .offers = resource_offers,                                                            \
        .destroy = resource_destroy,                                                          \
    }

RESOURCE_CLASS(buffer, Buffer, "buffer", buffer_Unmap, );
RESOURCE_CLASS(texture1d, Texture1D, "1D texture", texture_Unmap,
               COM_FACE(IDXGISurface2, &surface_methods));
RESOURCE_CLASS(texture2d, Texture2D, "2D texture", texture_Unmap,
               COM_FACE(IDXGISurface2, &surface_methods));
RESOURCE_CLASS(texture3d, Texture3D, "3D texture", texture_Unmap, );

static const struct {
    const struct com_class *class;
    const char *name_10, *name_11;
} kinds[] = {
    [RESOURCE_BUFFER] = {&buffer_class, "ID3D10Buffer", "ID3D11Buffer"},
    [RESOURCE_1D] = {&texture1d_class, "ID3D10Texture1D", "ID3D11Texture1D"},
    [RESOURCE_2D] = {&texture2d_class, "ID3D10Texture2D", "ID3D11Texture2D"},
    [RESOURCE_3D] = {&texture3d_class, "ID3D10Texture3D", "ID3D11Texture3D"},
};

enum status resource1x_find(const struct device *device, const void *pointer, const char *role,
                            struct resource1x **resource)
{
    struct com_object *object;

    TRY(child_find(device, pointer, &resource1x_class, role, &object));
    *resource = resource1x_from(object);
    return STATUS_OK;
}

enum status resource1x_check_bind(const struct resource1x *resource, UINT flag)
{
    REQUIRE(resource->traits.bind & flag, "%s was created without %s", NAMED(resource),
            bind_flag_name(flag));
    return STATUS_OK;
}

enum status resource1x_wrap(struct device *device, const struct traits *traits,
                            struct resource *contents, struct com_object **created)
{
    struct resource1x *resource = child_create(kinds[traits->kind].class, device);

    if (!resource)
        return STATUS_OUT_OF_MEMORY;
    resource_retain(contents);
    resource->traits = *traits;
    resource->format = contents->desc.format;
    if (resource->format && !resource->format->is_dxgi)
        resource->format = format_from_dxgi(traits->format);
    resource->eviction_priority = DXGI_RESOURCE_PRIORITY_NORMAL;
    resource->object.graphics.role = ROLE_RESOURCE;
    resource->object.graphics.resource = contents;
    *created = &resource->object;
    return STATUS_OK;
}

static unsigned flags_from_traits(const struct traits *traits)
{
    return (traits->misc & D3D11_RESOURCE_MISC_TEXTURECUBE ? RESOURCE_CUBE : 0u) |
           (traits->cpu_access ? RESOURCE_LOCKABLE : 0u) |
           (traits->misc & MISC_SHARING ? RESOURCE_SHARED : 0u) |
           (traits->bind & D3D11_BIND_DEPTH_STENCIL ? RESOURCE_DEPTH_STENCIL : 0u) |
           (traits->bind & D3D11_BIND_VERTEX_BUFFER ? RESOURCE_VERTEX_BUFFER : 0u);
}

static enum status contents_fill(struct resource *contents, const D3D11_SUBRESOURCE_DATA *data)
{
    for (uint32_t i = 0; data && i < contents->subresource_count; i++) {
        const struct subresource *part = &contents->subresources[i];

        REQUIRE(data[i].pSysMem, "pSysMem of subresource %u is NULL", i);
        REQUIRE(data[i].SysMemPitch || part->rows == 1, "SysMemPitch of subresource %u is 0", i);
        REQUIRE(data[i].SysMemSlicePitch || part->depth == 1,
                "SysMemSlicePitch of subresource %u is 0", i);
        TRY(resource_upload((struct subresource_ref){contents, i}, NULL, data[i].pSysMem,
                            data[i].SysMemPitch, data[i].SysMemSlicePitch));
    }
    return STATUS_OK;
}

/* `created` may be set although it fails, and is then the caller's to drop. */
static enum status resource1x_create(struct device *device, struct traits *traits,
                                     const D3D11_SUBRESOURCE_DATA *data, unsigned flags,
                                     struct com_object **created)
{
    struct resource *contents;

    TRY(device_check(device));
    TRY(traits_check(device, traits, data));
    const struct resource_desc desc = {
        .type_name = device->api == GRAPHICS_D3D10 ? kinds[traits->kind].name_10
                                                   : kinds[traits->kind].name_11,
        .kind = traits->kind,
        .format = traits->format ? format_from_dxgi(traits->format) : NULL,
        .width = traits->width,
        .height = traits->height,
        .depth = traits->depth,
        .layers = traits->layers,
        .levels = traits->levels,
        .samples = traits->samples.Count,
        .residence = traits->usage == D3D11_USAGE_STAGING ? RESIDENCE_STAGING : RESIDENCE_VIDEO,
        .flags = flags | flags_from_traits(traits),
    };
    TRY(resource_create(&desc, device->dxgi.object.graphics.adapter, &contents));

    enum status status = contents_fill(contents, data);
    if (status == STATUS_OK)
        status = resource1x_wrap(device, traits, contents, created);
    resource_release(contents);
    if (status == STATUS_OK && traits->misc & MISC_SHARING)
        status = share_join(resource1x_from(*created));
    return status;
}

HRESULT resource1x_create_surface(struct dxgi_device *device, struct com_object *parent,
                                  const DXGI_SURFACE_DESC *desc, DXGI_USAGE usage,
                                  struct com_object **texture)
{
    const UINT chain_usage =
        DXGI_USAGE_BACK_BUFFER | DXGI_USAGE_READ_ONLY | DXGI_USAGE_DISCARD_ON_PRESENT;
    struct traits traits = {
        RESOURCE_2D, desc->Width, desc->Height,           .depth = 1,
        .layers = 1, .levels = 1, .format = desc->Format, .samples = desc->SampleDesc};

    for (size_t i = 0; i < ARRAY_SIZE(dxgi_binds); i++)
        traits.bind |= usage & dxgi_binds[i].usage ? dxgi_binds[i].bind : 0;
    TRY_RESULT(result_from_status(
        resource1x_create(device_of(&device->object), &traits, NULL,
                          usage & DXGI_USAGE_BACK_BUFFER ? RESOURCE_BACK_BUFFER : 0, texture)));
    com_set_parent(*texture, parent);
    resource1x_from(*texture)->chain_usage = usage & chain_usage;
    return S_OK;
}

static HRESULT device_create_resource(struct com_object *self, struct traits traits,
                                      initial_data_in data, object_out output)
{
    struct com_object *created = NULL;

    ANSWER_IF_ASKED(output.any, NULL);
    if (called_as_10(self))
        traits.misc = misc_from_10(traits.misc);

    const enum status status = resource1x_create(device_of(self), &traits, data.v11, 0, &created);
    return creation_end(self, status, created, output);
}

static HRESULT desc_refuse(object_out output)
{
    ANSWER_IF_ASKED(output.any, NULL);
    return com_fail(E_INVALIDARG, "the description is NULL");
}

HRESULT device_CreateBuffer(struct com_object *self, buffer_desc_in desc, initial_data_in data,
                            object_out buffer)
{
    D3D11_BUFFER_DESC whole = {0};

    if (!desc.v11)
        return desc_refuse(buffer);
    memcpy(&whole, desc.v11, called_as_10(self) ? sizeof *desc.v10 : sizeof whole);

    const bool is_structured = whole.MiscFlags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED;
    const struct traits traits = {RESOURCE_BUFFER,
                                  whole.ByteWidth,
                                  1,
                                  1,
                                  1,
                                  1,
                                  .samples = {1, 0},
                                  ACCESS_FROM_DESC(&whole),
                                  .stride = is_structured ? whole.StructureByteStride : 0};
    return device_create_resource(self, traits, data, buffer);
}

HRESULT device_CreateTexture1D(struct com_object *self, texture1d_desc_in in, initial_data_in data,
                               object_out texture)
{
    const D3D11_TEXTURE1D_DESC *desc = in.v11;

    if (!desc)
        return desc_refuse(texture);
    const struct traits traits = {
        RESOURCE_1D, desc->Width,           1, 1, desc->ArraySize, desc->MipLevels, desc->Format,
        {1, 0},      ACCESS_FROM_DESC(desc)};
    return device_create_resource(self, traits, data, texture);
}

HRESULT device_CreateTexture2D(struct com_object *self, texture2d_desc_in in, initial_data_in data,
                               object_out texture)
{
    const D3D11_TEXTURE2D_DESC *desc = in.v11;

    if (!desc)
        return desc_refuse(texture);
    const struct traits traits = {
        RESOURCE_2D,  desc->Width,      desc->Height,          1, desc->ArraySize, desc->MipLevels,
        desc->Format, desc->SampleDesc, ACCESS_FROM_DESC(desc)};
    return device_create_resource(self, traits, data, texture);
}

HRESULT device_CreateTexture3D(struct com_object *self, texture3d_desc_in in, initial_data_in data,
                               object_out texture)
{
    const D3D11_TEXTURE3D_DESC *desc = in.v11;

    if (!desc)
        return desc_refuse(texture);
    const struct traits traits = {RESOURCE_3D,  desc->Width, desc->Height,
                                  desc->Depth,  1,           desc->MipLevels,
                                  desc->Format, {1, 0},      ACCESS_FROM_DESC(desc)};
    return device_create_resource(self, traits, data, texture);
}

static enum status clamped_find(struct com_object *self, const void *pointer,
                                struct resource1x **resource)
{
    TRY(resource1x_find(context_enter(self), pointer, "the resource", resource));
    REQUIRE((*resource)->traits.misc & D3D11_RESOURCE_MISC_RESOURCE_CLAMP,
            "%s lacks MISC_RESOURCE_CLAMP", NAMED(*resource));
    return STATUS_OK;
}

void context_SetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer, FLOAT lod)
{
    struct resource1x *resource;
    const enum status status = clamped_find(self, pointer, &resource);

    if (status == STATUS_OK)
        resource->min_lod = lod;
    conclude(status);
}

FLOAT context_GetResourceMinLOD(struct com_object *self, ID3D11Resource *pointer)
{
    struct resource1x *resource;
    const enum status status = clamped_find(self, pointer, &resource);

    conclude(status);
    return status == STATUS_OK ? resource->min_lod : 0;
}

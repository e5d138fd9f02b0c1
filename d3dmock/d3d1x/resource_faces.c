#include "d3d1x/resource_faces.h"

#include "d3d1x/mapping.h"
#include "d3d1x/sharing.h"

/* With the flags as the face being called numbers them. */
static struct traits traits_for_caller(struct com_object *self)
{
    struct traits traits = resource1x_from(self)->traits;

    if (called_as_10(self)) {
        traits.misc = misc_to_10(traits.misc);
        traits.bind &= D3D11_BIND_UNORDERED_ACCESS - 1;
    }
    return traits;
}

/* Every description ends with these four. */
#define ACCESS_FROM_TRAITS(traits) (traits).usage, (traits).bind, (traits).cpu_access, (traits).misc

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

    return ANSWER(output, resource->chain_usage | (resource->share ? DXGI_USAGE_SHARED : 0) |
                              usage_from_binds(resource->traits.bind));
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

#define RESOURCE_CLASS(DEFINE, prefix, Name, text, unmap, ...)                                \
    static const struct ID3D11##Name##_methods prefix##_11 = {RESOURCE_SLOTS(prefix)};        \
    static const struct ID3D10##Name##_methods prefix##_10 = {                                \
        RESOURCE_SLOTS(prefix), .Map = prefix##_Map, .Unmap = unmap};                         \
    DEFINE(prefix##_class) = {                                                                \
        .name = text,                                                                         \
        .size = sizeof(struct resource1x),                                                    \
        .base = &resource1x_class,                                                            \
        .faces = {COM_FACE(ID3D11##Name, &prefix##_11), COM_FACE(ID3D10##Name, &prefix##_10), \
                  COM_FACE(IDXGIResource1, &dxgi_resource_methods),                           \
                  COM_FACE(IDXGIKeyedMutex, &mutex_methods), __VA_ARGS__},                    \
        .offers = resource_offers,                                                            \
        .destroy = resource_destroy,                                                          \
    }

RESOURCE_CLASS(COM_CLASS, buffer, Buffer, "buffer", buffer_Unmap, );
RESOURCE_CLASS(COM_STATIC_CLASS, texture1d, Texture1D, "1D texture", texture_Unmap,
               COM_FACE(IDXGISurface2, &surface_methods));
RESOURCE_CLASS(COM_STATIC_CLASS, texture2d, Texture2D, "2D texture", texture_Unmap,
               COM_FACE(IDXGISurface2, &surface_methods));
RESOURCE_CLASS(COM_STATIC_CLASS, texture3d, Texture3D, "3D texture", texture_Unmap, );

enum status resource1x_wrap(struct device *device, const struct traits *traits,
                            struct resource *contents, struct com_object **created)
{
    static const struct com_class *const classes[] = {[RESOURCE_BUFFER] = &buffer_class,
                                                      [RESOURCE_1D] = &texture1d_class,
                                                      [RESOURCE_2D] = &texture2d_class,
                                                      [RESOURCE_3D] = &texture3d_class};
    struct resource1x *resource = child_create(classes[traits->kind], device);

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

#include "d3d1x/resource_create.h"

#include "d3d1x/resource_rules.h"
#include "d3d1x/sharing.h"
#include "resource/transfer.h"

/* Every description ends with these four. */
#define ACCESS_FROM_DESC(desc)                                                               \
    .usage = (desc)->Usage, .bind = (desc)->BindFlags, .cpu_access = (desc)->CPUAccessFlags, \
    .misc = (desc)->MiscFlags

static const char *type_name(enum graphics_api api, enum resource_kind kind)
{
    static const char *const names[][2] = {
        [RESOURCE_BUFFER] = {"ID3D10Buffer", "ID3D11Buffer"},
        [RESOURCE_1D] = {"ID3D10Texture1D", "ID3D11Texture1D"},
        [RESOURCE_2D] = {"ID3D10Texture2D", "ID3D11Texture2D"},
        [RESOURCE_3D] = {"ID3D10Texture3D", "ID3D11Texture3D"},
    };

    return names[kind][api == GRAPHICS_D3D11];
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
        .type_name = type_name(device->api, traits->kind),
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

    traits.bind = binds_from_usage(usage);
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

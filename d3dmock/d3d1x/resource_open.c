#include "d3d1x/resource_open.h"

#include "d3d1x/resource_faces.h"
#include "d3d1x/sharing.h"
#include "resource/sharing.h"

/* Direct3D 9Ex made it, so there is no description to pass on. */
static enum status traits_from_contents(const struct resource *contents, struct traits *traits)
{
    const struct resource_desc *desc = &contents->desc;
    const struct format *twin = format_next(NULL);

    REQUIRE(desc->kind == RESOURCE_2D && contents->subresource_count == 1,
            "%s is not a 2D texture with one level", SUBJECT(&contents->subject));
    while (twin && !(twin->is_dxgi && format_same_texels(twin, desc->format)))
        twin = format_next(twin);
    REQUIRE(twin, "no DXGI format matches %s", desc->format->name);
    *traits = (struct traits){RESOURCE_2D,
                              (UINT)desc->width,
                              desc->height,
                              1,
                              1,
                              1,
                              twin->code,
                              {desc->samples, 0},
                              .bind = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET,
                              .misc = D3D11_RESOURCE_MISC_SHARED};
    return STATUS_OK;
}

/* `opened` may be set although it fails, and is then the caller's to drop. */
static enum status contents_wrap(struct device *device, struct resource *contents,
                                 struct com_object **opened)
{
    const struct traits *shared = shared_traits(contents);
    struct traits traits;

    TRY(device_check(device));
    REQUIRE(contents->adapter == device->dxgi.object.graphics.adapter, "%s is on another adapter",
            SUBJECT(&contents->subject));
    if (shared)
        traits = *shared;
    else
        TRY(traits_from_contents(contents, &traits));
    TRY(resource1x_wrap(device, &traits, contents, opened));
    return share_join(resource1x_from(*opened));
}

static HRESULT contents_open(struct com_object *self, struct resource *contents, const IID *iid,
                             void **output)
{
    struct com_object *opened = NULL;
    HRESULT result = result_from_status(contents_wrap(device_of(self), contents, &opened));

    if (SUCCEEDED(result))
        result = com_QueryInterface(opened, iid, output);
    com_drop(opened);
    return result;
}

HRESULT device_OpenSharedResource(struct com_object *self, HANDLE handle, const IID *iid,
                                  void **resource)
{
    struct resource *contents;

    TRY_RESULT(ANSWER(resource, NULL));
    TRY_RESULT(result_from_status(resource_from_shared(handle, &contents)));
    return contents_open(self, contents, iid, resource);
}

HRESULT device_OpenSharedResource1(struct com_object *self, HANDLE handle, const IID *iid,
                                   void **resource)
{
    struct resource *contents = shared_from_nt_handle(handle);

    TRY_RESULT(ANSWER(resource, NULL));
    REQUIRE_OR(E_INVALIDARG, contents, "%p is not from CreateSharedHandle, or has been closed",
               handle);
    return contents_open(self, contents, iid, resource);
}

HRESULT device_OpenSharedResourceByName(struct com_object *self, const WCHAR *name,
                                        DWORD access UNUSED, const IID *iid, void **resource)
{
    struct resource *contents = shared_from_name(name);

    TRY_RESULT(ANSWER(resource, NULL));
    REQUIRE_OR(E_INVALIDARG, contents, "no open handle has that name");
    return contents_open(self, contents, iid, resource);
}

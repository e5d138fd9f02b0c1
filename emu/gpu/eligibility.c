#include "gpu/eligibility.h"

#include "base/options.h"
#include "gpu/context.h"

#include <stdio.h>

enum status device_check_usable(const struct graphics_object *device, bool is_legacy)
{
    const struct context *context = context_current();
    const struct adapter *theirs = device->adapter, *ours = context->adapter;
    char their_cuda[32] = "no CUDA device";

    if (device->ineligibility)
        return fail(STATUS_INTEROP_UNAVAILABLE, "CUDA cannot use the resource's device: %s",
                    device->ineligibility);
    if (theirs != ours) {
        if (theirs->cuda_ordinal != NO_CUDA)
            snprintf(their_cuda, sizeof their_cuda, "CUDA device %d", theirs->cuda_ordinal);
        return fail(
            STATUS_INTEROP_UNAVAILABLE,
            "the Direct3D device is on adapter %u (%s, %s), but this context is on adapter %u "
            "(%s, CUDA device %d); create both on one adapter",
            theirs->index, theirs->description, their_cuda, ours->index, ours->description,
            ours->cuda_ordinal);
    }
    if (is_legacy && context->binding.device && context->binding.device != device)
        return fail(STATUS_INTEROP_UNAVAILABLE,
                    "the context is bound to another Direct3D device than the resource's");
    if (options.require_binding && !context->binding.device)
        return fail(STATUS_INTEROP_UNAVAILABLE,
                    "no Direct3D device is bound to the context, as CUDA before 5.0 requires "
                    "(option require_binding)");
    return STATUS_OK;
}

enum status device_check_well(const struct graphics_object *device)
{
    if (device->health == DEVICE_WELL)
        return STATUS_OK;
    return fail(STATUS_UNKNOWN, "the Direct3D device has been lost or removed");
}

static bool format_is_accepted(const struct format *format, bool is_legacy)
{
    return format->interop == INTEROP_LISTED ||
           (is_legacy && format->interop == INTEROP_LEGACY_ONLY);
}

static enum status format_refuse(const struct resource *resource, bool is_legacy)
{
    const struct format *format = resource->desc.format, *sibling = NULL;
    const char *why = "CUDA takes 1, 2 or 4 channels of 8, 16 or 32 bits";
    const char *joint = "; these of its family are accepted: ";

    if (format_is_depth(format))
        why = "it is a depth or stencil format";
    else if (format->type == FORMAT_TYPELESS)
        why = "it is typeless";
    else if (format->interop == INTEROP_LEGACY_ONLY)
        why = "only the legacy calls take it";
    reason_set("the format of %s cannot be registered: %s", SUBJECT(&resource->subject), why);
    while ((sibling = format_next(sibling))) {
        if (sibling->is_dxgi == format->is_dxgi && sibling->family == format->family &&
            format_is_accepted(sibling, is_legacy)) {
            reason_set("%s%s%s", reason_get(), joint, sibling->name);
            joint = ", ";
        }
    }
    return STATUS_FORMAT_REFUSED;
}

static const char *desc_refusal(const struct resource_desc *desc, enum graphics_api api,
                                bool is_legacy)
{
    static const char *const residences[] = {
        [RESIDENCE_MANAGED] = "it is in D3DPOOL_MANAGED, not D3DPOOL_DEFAULT",
        [RESIDENCE_SYSTEM] = "it is in D3DPOOL_SYSTEMMEM, not D3DPOOL_DEFAULT",
        [RESIDENCE_SCRATCH] = "it is in D3DPOOL_SCRATCH, not D3DPOOL_DEFAULT",
        [RESIDENCE_STAGING] = "it has staging usage",
    };

    if (desc->flags & RESOURCE_BACK_BUFFER && is_legacy)
        return "it is the primary render target";
    if (desc->flags & RESOURCE_SHARED && (is_legacy || api == GRAPHICS_D3D9))
        return "it was created shared";
    if (desc->flags & RESOURCE_DEPTH_STENCIL)
        return "it is for depth and stencil use";
    return residences[desc->residence];
}

enum status resource_check_registrable(const struct resource *resource, enum graphics_api api,
                                       bool is_legacy)
{
    const char *refusal = desc_refusal(&resource->desc, api, is_legacy);

    if (resource->desc.format && !format_is_accepted(resource->desc.format, is_legacy))
        return format_refuse(resource, is_legacy);
    if (refusal)
        return fail(STATUS_UNKNOWN, "%s cannot be registered: %s", SUBJECT(&resource->subject),
                    refusal);
    return STATUS_OK;
}

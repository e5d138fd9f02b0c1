#include "gpu/binding.h"

#include "gpu/interop.h"
#include "gpu/thread.h"

enum { FIRST_DEVICE_LIST = 1, LAST_DEVICE_LIST = 3 };

static enum status adapter_ordinal(const struct adapter *adapter, int *ordinal)
{
    if (adapter->cuda_ordinal == NO_CUDA)
        return fail(STATUS_ADAPTER_WITHOUT_CUDA, "adapter %u (%s) has no CUDA device",
                    adapter->index, adapter->description);
    *ordinal = adapter->cuda_ordinal;
    return STATUS_OK;
}

enum status ordinal_from_display_name(const char *name, int *ordinal)
{
    if (!ordinal || !name)
        return fail(STATUS_INVALID_VALUE, "the output or the adapter name is NULL");

    const struct adapter *adapter = adapter_from_display_name(name);
    if (!adapter)
        return fail(
            STATUS_INVALID_VALUE,
            "no adapter has that name; pass the DeviceName from GetAdapterIdentifier, such as %s",
            adapter_at(0)->display_name);
    return adapter_ordinal(adapter, ordinal);
}

static enum status object_from_pointer(const void *pointer, enum graphics_api api,
                                       enum graphics_role role, struct graphics_object **object)
{
    struct graphics_face *face;

    if (graphics_face_find(pointer, &face) != STATUS_OK)
        return STATUS_INVALID_VALUE;
    if (face->api != api || face->object->role != role)
        return fail(STATUS_INVALID_VALUE, "%s is not a %s %s",
                    SUBJECT(graphics_subject(face->object)), graphics_api_name(api),
                    role == ROLE_DEVICE ? "device" : "adapter");
    *object = face->object;
    return STATUS_OK;
}

enum status ordinal_from_adapter(const void *adapter, int *ordinal)
{
    struct graphics_object *object = NULL;

    if (!ordinal)
        return fail(STATUS_INVALID_VALUE, "the output is NULL");
    TRY(object_from_pointer(adapter, GRAPHICS_DXGI, ROLE_ADAPTER, &object));
    return adapter_ordinal(object->adapter, ordinal);
}

enum status ordinals_from_device(enum graphics_api api, const void *device, int list,
                                 unsigned capacity, int *ordinals, unsigned *count)
{
    struct graphics_object *object = NULL;
    int ordinal = 0;

    TRY(object_from_pointer(device, api, ROLE_DEVICE, &object));
    if (list < FIRST_DEVICE_LIST || list > LAST_DEVICE_LIST)
        return fail(STATUS_INVALID_VALUE,
                    "the device list is %d, not All, CurrentFrame or NextFrame", list);
    if (!ordinals && capacity > 0)
        return fail(STATUS_INVALID_VALUE, "the array of %u devices is NULL", capacity);
    if (adapter_ordinal(object->adapter, &ordinal) != STATUS_OK)
        return STATUS_NO_DEVICE;
    if (capacity > 0)
        ordinals[0] = ordinal;
    if (count)
        *count = 1;
    return STATUS_OK;
}

static enum status binding_from_pointer(enum graphics_api api, void *pointer, const int *wanted,
                                        struct binding *binding)
{
    struct graphics_object *device = NULL;
    int ordinal = 0;

    TRY(object_from_pointer(pointer, api, ROLE_DEVICE, &device));
    if (device->ineligibility)
        return fail(STATUS_INVALID_VALUE, "CUDA cannot use the Direct3D device: %s",
                    device->ineligibility);
    if (adapter_ordinal(device->adapter, &ordinal) != STATUS_OK)
        return STATUS_INVALID_VALUE;
    if (wanted && *wanted != ordinal)
        return fail(STATUS_INVALID_VALUE, "the Direct3D device is on CUDA device %d, not %d",
                    ordinal, *wanted);
    *binding = (struct binding){device, api, pointer};
    return STATUS_OK;
}

enum status binding_set_for_runtime(enum graphics_api api, void *device, int ordinal)
{
    const struct context *top = context_top();
    struct context *primary;
    struct binding binding = {0};

    if (top)
        TRY(context_check(top));
    TRY(binding_from_pointer(api, device, ordinal == -1 ? NULL : &ordinal, &binding));
    ordinal = binding.device->adapter->cuda_ordinal;
    TRY(primary_find(ordinal, &primary));
    if (top && !top->is_primary)
        return fail(STATUS_ALREADY_ACTIVE, "a context made by the driver API is current");
    if (primary->is_used)
        return fail(
            STATUS_ALREADY_ACTIVE,
            "CUDA device %d is already in use; bind before other calls, or after cudaDeviceReset",
            ordinal);
    TRY(runtime_select_device(ordinal));
    context_bind(primary, binding);
    return STATUS_OK;
}

enum status binding_create_context(enum graphics_api api, void *device, const int *ordinal,
                                   unsigned flags, struct context **created)
{
    struct binding binding = {0};

    TRY(binding_from_pointer(api, device, ordinal, &binding));
    TRY(context_push_new(binding.device->adapter->cuda_ordinal, flags, created));
    context_bind(*created, binding);
    return STATUS_OK;
}

enum status binding_get(enum graphics_api api, void **device)
{
    const struct binding *binding = &context_current()->binding;

    if (!device)
        return fail(STATUS_INVALID_VALUE, "the output is NULL");
    if (!binding->device || binding->api != api)
        return fail(STATUS_NOT_BOUND, "no %s device is bound to this context",
                    graphics_api_name(api));
    *device = binding->pointer;
    return STATUS_OK;
}

enum status binding_begin(void *device)
{
    struct context *context = context_current();
    struct binding binding = {0};

    TRY(binding_from_pointer(GRAPHICS_D3D9, device, &context->adapter->cuda_ordinal, &binding));
    if (context->is_begun)
        return fail(STATUS_INVALID_VALUE, "Begin has been called already, with no End");
    if (context->binding.device && context->binding.device != binding.device)
        return fail(STATUS_INVALID_VALUE, "the context is bound to another Direct3D device");
    context->is_begun = true;
    context->is_bound_by_begin = !context->binding.device;
    if (context->is_bound_by_begin)
        context_bind(context, binding);
    return STATUS_OK;
}

enum status binding_end(void)
{
    struct context *context = context_current();

    if (!context->is_begun)
        return fail(STATUS_INTEROP_UNAVAILABLE, "End has no Begin");
    interop_drop_vertex_buffers();
    if (context->is_bound_by_begin)
        context_unbind(context);
    context->is_begun = false;
    return STATUS_OK;
}

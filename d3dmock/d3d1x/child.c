#include "d3d1x/child.h"

void *child_create(const struct com_class *class, struct device *device)
{
    struct com_object *child = com_create_held(class, &device->dxgi.object);

    if (child)
        child->graphics.device = &device->dxgi.object.graphics;
    return child;
}

void *child_share(const struct com_object *self, struct com_object *child)
{
    const enum graphics_api api = called_as_10(self) ? GRAPHICS_D3D10 : GRAPHICS_D3D11;

    for (size_t i = 0; child && i < child->face_count; i++) {
        if (child->faces[i].graphics.api == api) {
            com_AddRef(child);
            return &child->faces[i];
        }
    }
    return NULL;
}

enum status child_find(const struct device *device, const void *pointer,
                       const struct com_class *class, const char *role, struct com_object **child)
{
    *child = com_from_pointer(pointer, class, role);
    if (!*child)
        return STATUS_INVALID_HANDLE;
    REQUIRE(device_of(*child) == device, "%s, %s, belongs to another device", role,
            SUBJECT(graphics_subject(&(*child)->graphics)));
    return STATUS_OK;
}

enum status creation_begin(const struct com_object *self, object_out output)
{
    ANSWER_IF_ASKED(output.any, NULL);
    return device_check(device_of(self));
}

HRESULT creation_end(const struct com_object *self, enum status status, struct com_object *child,
                     object_out output)
{
    if (status == STATUS_OK)
        ANSWER_IF_ASKED(output.any, child_share(self, child));
    com_drop(child);
    return status == STATUS_OK && !output.any ? S_FALSE : result_from_status(status);
}

void child_GetDevice(struct com_object *self, object_out output)
{
    struct device *device = device_of(self);
    const bool is_hidden = called_as_10(self) && device->api != GRAPHICS_D3D10;

    ANSWER_IF_ASKED(output.any, is_hidden ? NULL : child_share(self, &device->dxgi.object));
}

void child_unbind_in_10(struct com_object *self)
{
    if (device_of(self)->api == GRAPHICS_D3D10)
        pipeline_unbind(&device_of(self)->pipeline, self);
}

void desc_give(void *output, const void *desc, size_t size)
{
    if (output)
        memcpy(output, desc, size);
    else
        conclude(fail(STATUS_INVALID_VALUE, "the output pointer is NULL"));
}

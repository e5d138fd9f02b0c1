#include "d3d9/device.h"

void *device9_find_child(struct device9 *device, const void *pointer, const IID *iid,
                         const char *role)
{
    struct com_object *child = com_from_interface(pointer, iid, role);

    if (!child || device9_of(child) == device)
        return child;
    reason_set("%s, %s, belongs to another device", role,
               SUBJECT(graphics_subject(&child->graphics)));
    return NULL;
}

HRESULT device9_find_optional(struct device9 *device, const void *pointer, const IID *iid,
                              const char *role, struct com_object **child)
{
    *child = pointer ? device9_find_child(device, pointer, iid, role) : NULL;
    return pointer && !*child ? D3DERR_INVALIDCALL : D3D_OK;
}

HRESULT device9_check_health(const struct device9 *device)
{
    if (device->object.graphics.is_dead)
        return INVALID_CALL("the device was released too often, and is gone");
    if (device->object.graphics.health == DEVICE_WELL)
        return D3D_OK;
    if (device->is_ex)
        return com_fail(D3DERR_DEVICEREMOVED, "the device was removed; create a new one");
    return com_fail(D3DERR_DEVICELOST, "the device is lost; call TestCooperativeLevel until it "
                                       "gives D3DERR_DEVICENOTRESET, then Reset");
}

HRESULT child9_GetDevice(struct com_object *self, IDirect3DDevice9 **device)
{
    TRY_RESULT(GIVE(device, NULL));
    if (self->parent->graphics.is_dead)
        return device9_check_health(device9_of(self));
    return GIVE(device, COM_SHARE(IDirect3DDevice9, self->parent));
}

HRESULT device9_set(struct device9 *device, void *field, const void *value, size_t size)
{
    if (!value)
        return INVALID_CALL("the pointer to the new value is NULL");
    if (device->recording)
        field = state_block9_choose_like(device->recording, &device->state, field, size);
    memcpy(field, value, size);
    return D3D_OK;
}

void device9_bind(struct device9 *device, enum slot9 slot, struct com_object *object)
{
    struct state_block9 *block = device->recording;

    if (block)
        block->slot_is_chosen[slot] = true;
    com_assign(&(block ? &block->state : &device->state)->objects[slot], object);
}

HRESULT device9_bind_pointer(struct device9 *device, enum slot9 slot, const void *pointer,
                             const IID *iid, const char *role)
{
    struct com_object *object;

    TRY_RESULT(device9_find_optional(device, pointer, iid, role, &object));
    device9_bind(device, slot, object);
    return D3D_OK;
}

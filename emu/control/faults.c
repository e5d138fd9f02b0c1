/* Controls that inject failures. */
#include "base/options.h"
#include "calls/fault.h"
#include "control/control.h"
#include "gpu/launch.h"
#include "resource/graphics.h"

static enum status call_fail(const char *name, uint64_t nth, int32_t code)
{
    TRY(argument_require(name, "the name"));
    return fault_add(name, nth, false, code);
}

bool cuemu_fail_call(const char *name, uint64_t nth, int32_t code)
{
    struct call call;

    CONTROL_SHOW(&call, &name, &nth, &code);
    return control_leave(&call, call_fail(name, nth, code));
}

void cuemu_fail_launch(uint64_t nth)
{
    struct call call;

    CONTROL_SHOW(&call, &nth);
    launch_restart_count();
    options.fail_launch = nth;
    gate_leave(&call);
}

static enum status device_lose(const void *device)
{
    struct graphics_face *face;

    TRY(graphics_face_find(device, &face));
    if (face->object->role != ROLE_DEVICE)
        return fail(STATUS_INVALID_HANDLE, "%s is not a device",
                    SUBJECT(graphics_subject(face->object)));
    face->object->health = DEVICE_LOST;
    return STATUS_OK;
}

bool cuemu_lose_device(const void *device)
{
    struct call call;

    CONTROL_SHOW(&call, &device);
    return control_leave(&call, device_lose(device));
}

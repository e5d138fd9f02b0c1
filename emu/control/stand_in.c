/* Controls that let a C function stand in for a kernel. */
#include "control/control.h"
#include "gpu/launch.h"
#include "gpu/thread.h"

static enum status launch(void (*kernel)(void *data), const void *data, size_t size, void *stream)
{
    TRY(context_require_for_runtime());
    if (!kernel || (size > 0 && !data))
        return fail(STATUS_INVALID_VALUE, "the kernel or its data is NULL");
    return launch_stand_in(kernel, data, size, HANDLE_KEY(stream));
}

bool cuemu_launch(void (*kernel)(void *data), const void *data, size_t size, void *stream)
{
    struct call call;

    CONTROL_ENTER(&call);
    GATE_SHOW(&call, "stand_in_launch", &(void *){NULL}, &stream);
    return control_leave(&call, launch(kernel, data, size, stream));
}

void *cuemu_device_bytes(const void *device_pointer, size_t size, enum cuemu_access access)
{
    struct call call;
    void *bytes = NULL;

    CONTROL_ENTER(&call);
    control_leave(
        &call, access < CUEMU_READ || access > CUEMU_READ_WRITE
                   ? fail(STATUS_INVALID_VALUE, "%d is not an access", access)
                   : stand_in_bytes(HANDLE_KEY(device_pointer), size, (enum access)access, &bytes));
    return bytes;
}

#include "com/call.h"

#include "com/results.h"
#include "report/finding.h"
#include "resource/host.h"

struct call_family com_family = {
    .code_name = result_name,
    .code_from_name = result_from_name,
    .fallible_call = catalog_fallible_call,
    .usual_failure = E_OUTOFMEMORY,
};

__attribute__((constructor)) static void com_add_family(void)
{
    faults_add_family(&com_family);
}

static struct com_face *face_from_this(const struct com_interface *type, const void *This)
{
    struct graphics_face *graphics;
    struct com_face *face;

    if (graphics_face_find(This, &graphics) != STATUS_OK) {
        /* It led the caller to our vtable, so it was an object until it left the quarantine. */
        if (This && !registry_find(HANDLE_KEY(This), HANDLE_GRAPHICS_FACE))
            finding_report(FINDING_USE_AFTER_RELEASE, NULL,
                           "%s is called on %p, which is not a living Direct3D object",
                           site_current_call(), This);
        return NULL;
    }
    face = CONTAINER_OF(graphics, struct com_face, graphics);
    if (face->binding->type == type)
        return face;
    reason_set("`This` is an %s, not an %s", face->binding->type->name, type->name);
    return NULL;
}

bool com_admit(struct com_call *call, const struct com_interface *type, size_t index,
               const void *This)
{
    const struct com_method *method = &type->methods[index];
    const struct com_face *face = face_from_this(type, This);

    if (!face) {
        call->result = type->api == GRAPHICS_D3D9 ? D3DERR_INVALIDCALL : E_INVALIDARG;
        return false;
    }
    call->self = com_from_graphics(face->graphics.object);
    call->self->called_as = type->api;
    call->slots = face->binding->slots;
    call->result = S_OK;

    const enum support support = method_support(method, call->slots);
    if (support == SUPPORT_MISSING && !host_permits)
        report_fatal("%s is not implemented", method->name);
    /* A replay has no program to stop, and ends with the status for bad input. */
    if (support == SUPPORT_MISSING) {
        report_trouble("%s is not implemented", method->name);
        call->result = com_fail(E_NOTIMPL, "it is not implemented");
        return false;
    }
    if (method->is_fallible && gate_inject(&call->gate, &call->result))
        return false;
    return support == SUPPORT_IMPLEMENTED;
}

bool com_admit_function(struct com_call *call, const struct com_function *function)
{
    call->result = S_OK;
    return !function->is_fallible || !gate_inject(&call->gate, &call->result);
}

void com_leave_with(struct com_call *call, const void *value, size_t size)
{
    if (FAILED(call->result))
        gate_note_failure(&call->gate, call->result);
    memcpy(&call->gate.result, value, size);
    gate_leave(&call->gate);
}

HRESULT com_leave(struct com_call *call)
{
    com_leave_with(call, &call->result, sizeof call->result);
    return call->result;
}

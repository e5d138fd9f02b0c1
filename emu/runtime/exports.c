/* The runtime's exported functions, and each thread's last error. */
#include "driver/codes.h"
#include "gpu/thread.h"
#include "runtime/bodies.h"

#include <stdio.h>

static _Thread_local struct {
    cudaError_t code;
    uint64_t epoch; /* an error does not outlive the test that made it */
    char failure[REASON_SIZE];
} last_error;

static void last_error_set(int32_t code)
{
    if (code == cudaErrorNotReady)
        return;
    last_error.code = (cudaError_t)code;
    last_error.epoch = contexts_epoch();
    snprintf(last_error.failure, sizeof last_error.failure, "%s", gate_last_failure());
}

static enum status runtime_meet(enum call_traits need)
{
    if (need != NEEDS_CONTEXT)
        return need == NEEDS_NOTHING ? STATUS_OK : driver_initialize();

    /* Measured: the runtime has this code for a context that another thread destroyed. */
    const enum status status = context_require_for_runtime();
    return status == STATUS_CONTEXT_DESTROYED ? STATUS_INVALID_CONTEXT : status;
}

static const char *fallible_call(size_t index)
{
    static const char *const names[] = {
#define ROW(symbol, name, ...) #name,
#include "runtime/rows.def"
    };

    return index < ARRAY_SIZE(names) ? names[index] : NULL;
}

static struct api runtime_api = {
    .family = {runtime_code_name, runtime_code_from_name, fallible_call, cudaErrorMemoryAllocation,
               NULL},
    .require = runtime_meet,
    .code_from_status = runtime_code_from_status,
    .note_failure = last_error_set,
};

__attribute__((constructor)) static void runtime_api_add(void)
{
    faults_add_family(&runtime_api.family);
}

#define ROW(...) API_EXPORT(runtime_api, cudaError_t, __VA_ARGS__)
#include "runtime/rows.def"

/* Leaves the gate. */
static cudaError_t last_error_read(struct call *call, bool clears)
{
    const cudaError_t code = last_error.epoch == contexts_epoch() ? last_error.code : cudaSuccess;

    GATE_SHOW(call, call->origin.call, NULL);
    call->result = code;
    if (code != cudaSuccess) {
        reason_set("an earlier call left this error: %s", last_error.failure);
        gate_note_failure(call, (int32_t)code);
    }
    if (clears)
        last_error.code = cudaSuccess;
    gate_leave(call);
    return code;
}

EXPORT cudaError_t cudaGetLastError(void)
{
    struct call call;

    GATE_ENTER(&call, &runtime_api.family, __func__);
    return last_error_read(&call, true);
}

EXPORT cudaError_t cudaPeekAtLastError(void)
{
    struct call call;

    GATE_ENTER(&call, &runtime_api.family, __func__);
    return last_error_read(&call, false);
}

/* These three touch no state, so they need no gate. */

static const char unknown_code[] = "unrecognized error code";

EXPORT const char *cudaGetErrorName(cudaError_t error)
{
    const struct code *code = runtime_code_find((int32_t)error);

    return code ? code->name : unknown_code;
}

EXPORT const char *cudaGetErrorString(cudaError_t error)
{
    const struct code *code = runtime_code_find((int32_t)error);

    return code ? code->text : unknown_code;
}

EXPORT struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                          enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

#include "driver/entry.h"

#include "gpu/stream.h"
#include "gpu/thread.h"

static _Thread_local bool is_per_thread;

bool api_admit(struct api_call *call, const struct api *api, unsigned traits)
{
    call->api = api;
    call->code = 0;
    is_per_thread = traits & PER_THREAD;
    if (!(traits & NO_FAULT) && gate_inject(&call->call, &call->code))
        return false;

    enum status status = api->require(traits & NEEDS_MASK);
    if (status == STATUS_OK && (traits & NEEDS_MASK) == NEEDS_HEALTH && context_top())
        status = context_check(context_top());
    call->code = api->code_from_status(status);
    return status == STATUS_OK;
}

int32_t api_conclude(struct api_call *call, enum status status)
{
    if (status != STATUS_OK)
        call->code = call->api->code_from_status(status);
    if (call->code != 0) {
        gate_note_failure(&call->call, call->code);
        if (call->api->note_failure)
            call->api->note_failure(call->code);
    }
    call->call.result = (uint32_t)call->code;
    gate_leave(&call->call);
    return call->code;
}

uint64_t stream_key_from_handle(CUstream stream)
{
    return !stream && is_per_thread ? STREAM_PER_THREAD : HANDLE_KEY(stream);
}

enum status flags_check(unsigned long long flags, unsigned long long known)
{
    if (flags & ~known)
        return fail(STATUS_INVALID_VALUE, "the flags are %#llx, but this call knows only %#llx",
                    flags, known);
    return STATUS_OK;
}

enum status choice_check(const char *noun, long long choice, long long last)
{
    if (choice < 0 || choice > last)
        return fail(STATUS_INVALID_VALUE, "the %s is %lld, which is not from 0 to %lld", noun,
                    choice, last);
    return STATUS_OK;
}

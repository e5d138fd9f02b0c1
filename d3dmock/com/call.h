/* What generated thunks call on their way in and out. */
#pragma once

#include "calls/gate.h"
#include "com/catalog.h"

struct com_call {
    struct call gate;
    struct com_object *self;
    const void *slots;
    HRESULT result;
};

/*
 * True if the implementation is to run. If not, `call->result` is the answer. Always leave. The
 * last arguments are as for GATE_SHOW.
 */
#define COM_ENTER(call, type, index, This, ...)                           \
    (GATE_ENTER(&(call)->gate, &com_family, (type)->methods[index].name), \
     GATE_SHOW(&(call)->gate, (type)->methods[index].name, __VA_ARGS__),  \
     com_admit(call, type, index, This))
#define COM_ENTER_FUNCTION(call, function, ...)                \
    (GATE_ENTER(&(call)->gate, &com_family, (function)->name), \
     GATE_SHOW(&(call)->gate, (function)->name, __VA_ARGS__), com_admit_function(call, function))
/* For a call that returns something other than a code. */
void com_leave_with(struct com_call *call, const void *value, size_t size);
HRESULT com_leave(struct com_call *call);

extern struct call_family com_family;
bool com_admit(struct com_call *call, const struct com_interface *type, size_t index,
               const void *This);
bool com_admit_function(struct com_call *call, const struct com_function *function);

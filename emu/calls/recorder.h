/* How the gate reaches the recorder, which is built on it. */
#pragma once

#include "base/status.h"

struct call;
struct options;

/* The recorder sets this before main. */
extern const struct call_recorder {
    /* Starts or ends a recording, or notes new options in it. Changes nothing when it fails. */
    enum status (*configure)(const struct options *wanted);
    void (*begin)(struct call *call, const char *symbol, const void *const *arguments);
    void (*end)(struct call *call);
} * gate_recorder;
extern bool gate_is_recording;

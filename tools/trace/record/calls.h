/* One call, from what its outputs held before it to its line in the trace. */
#pragma once

#include "record/state.h"
#include "report/finding.h"

/* `arguments` holds the address of each. */
struct recorded_call *call_open(const char *symbol, const void *const *arguments);
/* `result` is NULL if the call will never return. */
void call_write(struct recorded_call *call, const void *result);
void call_close(struct recorded_call *call);
void calls_forget(void);

/* What the emulator tells of the current call. */
void finding_note(const struct finding *finding);
void touch_note(enum host_use use, const struct host_rows *rows);
void launch_note(const struct ptx_kernel *kernel);

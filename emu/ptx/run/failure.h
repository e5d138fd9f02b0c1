/* Says where a thread is, and ends a launch. */
#pragma once

#include "ptx/run/worker.h"

void batch_place(const struct batch *batch, const struct op *op, u32 lane, struct ptx_place *place);
/* Ends the launch. The reason is given the kernel's name and the thread's place. Returns NULL. */
const struct op *batch_fail(struct batch *batch, const struct op *op, u32 lane, enum status status,
                            const char *format, ...) PRINTF_LIKE(5);
/* Gives the fault its place, and tells the machine. Returns whether the launch goes on. */
bool batch_report_fault(struct batch *batch, const struct op *op, u32 lane,
                        struct ptx_fault *fault);

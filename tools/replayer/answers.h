/* Writes the result trace. Whatever a back end did not really answer is marked and left blank. */
#pragma once

#include "replay/replay.h"
#include "result/mark.h"

/* Closes the result file. False, with a message, if the trace is at fault or the disk is full. */
bool answers_collect(struct trace_reader *reader, const struct replay_backend *backend,
                     struct trace_writer *writer, const char *machine);
/* Ends the result at the current call, which must be unable to go on, and exits. */
_Noreturn void answers_abandon(const char *cause);
/* The same from another thread. The replay does it itself, unless it is stuck in a call. */
_Noreturn void answers_interrupt(const char *cause);

/* ---- For back ends, about the current call ---- */

/* It runs, but the answer is not wholly the machine's. `reason` may be NULL. */
void answer_mark(enum mark mark, const char *reason);
/* Why it is declined, should it be. */
void answer_excuse(const char *format, ...) PRINTF_LIKE(1);
bool failure_is_expected(void);

/* What the exit status will be, and the reports that end the process. */
#pragma once

#include "base/status.h"

enum { EXIT_BAD_INPUT = 2, EXIT_FINDING = 66 };

/* Is called when a report is about to end the process. */
extern void (*report_last_words)(void);

/* An error has been printed. The option halt_on_error ends the process here. */
void verdict_note_error(void);
/* Something that the user asked for, such as a file, could not be done. It spoils the exit. */
void report_trouble(const char *format, ...) PRINTF_LIKE(1);
/* Fails if there has been any since the last time, for a test framework that ignores exits. */
enum status troubles_verify(void);
/* Prints the message and the current call's stack, and aborts. */
_Noreturn void report_fatal(const char *format, ...) PRINTF_LIKE(1);

/* For a call that has no way to fail: gives `memory`, or stops the process if that is NULL. */
void *memory_require(void *memory, const char *purpose) __attribute__((returns_nonnull));

/* Prints the totals and writes the log. Returns the exit status for a run that had none. */
int findings_conclude(void);
/* For a process that is about to die: has the last words said, and concludes. */
void findings_conclude_early(void);

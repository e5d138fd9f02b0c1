/* Reports mistakes. A finding never changes what a call returns. */
#pragma once

#include "report/ledger.h"
#include "report/verdict.h"

/* Each is told of every new finding that is not suppressed, before it is printed. */
enum finding_watcher { WATCHER_RECORDER, WATCHER_PROGRAM, WATCHER_COUNT };
extern void (*finding_watchers[WATCHER_COUNT])(const struct finding *finding);

/* A mistake by the current call. `subject` may be NULL. The message is a phrase with no stop. */
void finding_report(enum finding_id id, const struct subject *subject, const char *format, ...)
    PRINTF_LIKE(3);
/* A mistake by an earlier call, such as one that queued work. */
void finding_report_at(const struct site *site, enum finding_id id, const struct subject *subject,
                       const char *format, ...) PRINTF_LIKE(4);

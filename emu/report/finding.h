/* Reports mistakes. A finding never changes what a call returns. */
#pragma once

#include "report/rules.h"
#include "report/subject.h"

enum { EXIT_BAD_INPUT = 2, EXIT_FINDING = 66 };

/* One mistake, however often it recurs. */
struct finding {
    struct finding_key {
        uint64_t id;
        const struct site *site, *created;
    } key;
    const struct site *site;
    enum severity severity;
    bool is_expected, is_suppressed;
    uint64_t count;
    struct subject subject;
    char message[REASON_SIZE];
    UT_hash_handle hh;
};

/* Each is told of every new finding that is not suppressed, before it is printed. */
enum finding_watcher { WATCHER_RECORDER, WATCHER_PROGRAM, WATCHER_COUNT };
extern void (*finding_watchers[WATCHER_COUNT])(const struct finding *finding);
/* Is called when a report is about to end the process. */
extern void (*report_last_words)(void);

/* A mistake by the current call. `subject` may be NULL. The message is a phrase with no stop. */
void finding_report(enum finding_id id, const struct subject *subject, const char *format, ...)
    PRINTF_LIKE(3);
/* A mistake by an earlier call, such as one that queued work. */
void finding_report_at(const struct site *site, enum finding_id id, const struct subject *subject,
                       const char *format, ...) PRINTF_LIKE(4);

/* In the order of their first occurrence; suppressed ones are passed over. NULL starts. */
const struct finding *finding_next(const struct finding *previous);
/* From now on, findings of this kind are kept but neither printed nor counted as errors. */
void finding_expect(enum finding_id id);
/* Fails if an error was not expected, or if an expected finding has not occurred. */
enum status findings_verify(void);
void findings_clear(void);

/* Something that the user asked for, such as a file, could not be done. It spoils the exit. */
void report_trouble(const char *format, ...) PRINTF_LIKE(1);
/* Prints the message and the current call's stack, and aborts. */
_Noreturn void report_fatal(const char *format, ...) PRINTF_LIKE(1);

/* Prints the totals and writes the log. Returns the exit status for a run that had none. */
int findings_conclude(void);

#include "report/verdict.h"

#include "base/options.h"
#include "report/ledger.h"
#include "report/print.h"
#include "report/sarif.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

void (*report_last_words)(void);

static bool had_error, had_trouble;
static char new_trouble[REASON_SIZE];

void findings_conclude_early(void)
{
    if (report_last_words)
        report_last_words();
    findings_conclude();
}

void verdict_note_error(void)
{
    had_error = true;
    if (options.halt_on_error) {
        findings_conclude_early();
        fflush(NULL);
        _exit(EXIT_FINDING);
    }
}

void report_trouble(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    line_print("cuemu: ", format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(new_trouble, sizeof new_trouble, format, arguments);
    va_end(arguments);
    had_trouble = true;
}

enum status troubles_verify(void)
{
    const enum status status = *new_trouble ? fail(STATUS_UNKNOWN, "%s", new_trouble) : STATUS_OK;

    *new_trouble = '\0';
    return status;
}

void report_fatal(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    line_print("cuemu: fatal: ", format, arguments);
    va_end(arguments);
    site_print(site_current());
    findings_conclude_early();
    abort();
}

void *memory_require(void *memory, const char *purpose)
{
    if (!memory)
        report_fatal("there is no memory for %s", purpose);
    return memory;
}

int findings_conclude(void)
{
    uint64_t totals[2] = {0, 0};

    for (const struct finding *each = finding_next(NULL); each; each = finding_next(each)) {
        if (!finding_is_shown(each))
            continue;
        totals[each->severity]++;
        if (each->count > 1)
            repeats_print(each);
    }
    if (totals[LEVEL_ERROR] + totals[LEVEL_WARNING] > 0)
        fprintf(stderr, "cuemu: summary: %" PRIu64 " error(s), %" PRIu64 " warning(s)\n",
                totals[LEVEL_ERROR], totals[LEVEL_WARNING]);
    if (totals[LEVEL_ERROR] == 0 && findings_verify() != STATUS_OK) {
        fprintf(stderr, "cuemu: %s\n", reason_get());
        had_error = true;
    }
    findings_clear();
    if (options.sarif[0] && sarif_write(options.sarif) != STATUS_OK)
        report_trouble("%s", reason_get());
    if (had_error)
        return EXIT_FINDING;
    return had_trouble ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

/* A child answers for its own mistakes only, and leaves the log to its parent. */
static void findings_disown(void)
{
    options.sarif[0] = '\0';
    findings_clear();
    had_error = had_trouble = false;
    *new_trouble = '\0';
}

__attribute__((constructor)) static void findings_watch_forks(void)
{
    pthread_atfork(NULL, NULL, findings_disown);
}

#include "report/finding.h"

#include "base/options.h"
#include "report/print.h"
#include "report/sarif.h"
#include "report/suppress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

void (*finding_watchers[WATCHER_COUNT])(const struct finding *finding);
void (*report_last_words)(void);

static struct finding *findings;
static bool expected[FINDING_ID_COUNT];
static bool had_error, had_trouble;

static bool finding_is_shown(const struct finding *finding)
{
    return !finding->is_suppressed && !finding->is_expected;
}

static void finding_keep(const struct finding *finding)
{
    struct finding *kept = malloc(sizeof *kept);

    if (!kept)
        return;
    *kept = *finding;
    HASH_ADD(hh, findings, key, sizeof kept->key, kept);
    if (!HASH_ADDED(kept))
        free(kept);
}

static void last_words_say(void)
{
    if (report_last_words)
        report_last_words();
}

static void finding_announce(const struct finding *finding)
{
    finding_print(finding);
    if (finding->severity != LEVEL_ERROR)
        return;
    had_error = true;
    if (options.halt_on_error) {
        last_words_say();
        findings_conclude();
        fflush(NULL);
        _exit(EXIT_FINDING);
    }
}

__attribute__((format(printf, 4, 0))) static void finding_add(const struct site *site,
                                                              enum finding_id id,
                                                              const struct subject *subject,
                                                              const char *format, va_list arguments)
{
    const struct finding_key key = {id, site_without_line(site),
                                    subject ? subject->sites[MOMENT_CREATED] : NULL};
    struct finding *known;

    HASH_FIND(hh, findings, &key, sizeof key, known);
    /* A suppression may go by debug name, which two resources from one site need not share. */
    if (known &&
        !(known->is_suppressed && subject && strcmp(known->subject.name, subject->name) != 0 &&
          !suppressions_match(id, site, subject))) {
        known->count++;
        return;
    }
    if (known) {
        HASH_DELETE(hh, findings, known);
        free(known);
    }

    struct finding finding = {
        .key = key,
        .site = site,
        .severity = options.warnings_as_errors ? LEVEL_ERROR : rules[id].severity,
        .is_expected = expected[id],
        .count = 1,
    };
    if (subject)
        finding.subject = *subject;
    finding.is_suppressed = suppressions_match(id, site, &finding.subject);
    vsnprintf(finding.message, sizeof finding.message, format, arguments);
    finding_keep(&finding);
    for (size_t i = 0; i < WATCHER_COUNT && !finding.is_suppressed; i++) {
        if (finding_watchers[i])
            finding_watchers[i](&finding);
    }
    if (finding_is_shown(&finding))
        finding_announce(&finding);
}

void finding_report(enum finding_id id, const struct subject *subject, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    finding_add(site_current(), id, subject, format, arguments);
    va_end(arguments);
}

void finding_report_at(const struct site *site, enum finding_id id, const struct subject *subject,
                       const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    finding_add(site, id, subject, format, arguments);
    va_end(arguments);
}

const struct finding *finding_next(const struct finding *previous)
{
    const struct finding *finding = previous ? previous->hh.next : findings;

    while (finding && finding->is_suppressed)
        finding = finding->hh.next;
    return finding;
}

void finding_expect(enum finding_id id)
{
    expected[id] = true;
}

enum status findings_verify(void)
{
    bool seen[FINDING_ID_COUNT] = {false};

    for (const struct finding *each = finding_next(NULL); each; each = finding_next(each)) {
        seen[each->key.id] = true;
        if (!each->is_expected && each->severity == LEVEL_ERROR)
            return fail(STATUS_UNKNOWN, "%s: %s", rules[each->key.id].id, each->message);
    }
    for (enum finding_id id = 0; id < FINDING_ID_COUNT; id++) {
        if (expected[id] && !seen[id])
            return fail(STATUS_UNKNOWN, "the expected finding %s did not occur", rules[id].id);
    }
    return STATUS_OK;
}

void findings_clear(void)
{
    struct finding *finding = findings;

    HASH_CLEAR(hh, findings);
    while (finding) {
        struct finding *next = finding->hh.next;

        if (finding_is_shown(finding))
            sarif_add(finding);
        free(finding);
        finding = next;
    }
    memset(expected, 0, sizeof expected);
}

void report_trouble(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    line_print("cuemu: ", format, arguments);
    va_end(arguments);
    had_trouble = true;
}

void report_fatal(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    line_print("cuemu: fatal: ", format, arguments);
    va_end(arguments);
    site_print(site_current());
    findings_conclude();
    last_words_say();
    abort();
}

int findings_conclude(void)
{
    uint64_t totals[2] = {0, 0};

    for (const struct finding *each = findings; each; each = each->hh.next) {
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
}

__attribute__((constructor)) static void findings_watch_forks(void)
{
    pthread_atfork(NULL, NULL, findings_disown);
}

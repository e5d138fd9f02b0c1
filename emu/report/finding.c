#include "report/finding.h"

#include "base/options.h"
#include "report/print.h"
#include "report/suppress.h"

#include <stdio.h>

void (*finding_watchers[WATCHER_COUNT])(const struct finding *finding);

__attribute__((format(printf, 4, 0))) static void finding_add(const struct site *site,
                                                              enum finding_id id,
                                                              const struct subject *subject,
                                                              const char *format, va_list arguments)
{
    const struct finding_key key = {id, site_without_line(site),
                                    subject ? subject->sites[MOMENT_CREATED] : NULL};
    struct finding *known = finding_recall(&key);

    /* A suppression may go by debug name, which two resources from one site need not share. */
    if (known &&
        !(known->is_suppressed && subject && strcmp(known->subject.name, subject->name) != 0 &&
          !suppressions_match(id, site, subject))) {
        known->count++;
        return;
    }

    struct finding finding = {
        .key = key,
        .site = site,
        .severity = options.warnings_as_errors ? LEVEL_ERROR : rules[id].severity,
        .is_expected = finding_is_expected(id),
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
    if (!finding_is_shown(&finding))
        return;
    finding_print(&finding);
    if (finding.severity == LEVEL_ERROR)
        verdict_note_error();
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

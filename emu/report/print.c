#include "report/print.h"

#include "report/symbols.h"

#include <inttypes.h>
#include <stdio.h>

const char *moment_name(enum moment moment)
{
    static const char *const names[MOMENT_COUNT] = {
        [MOMENT_CREATED] = "created",    [MOMENT_REGISTERED] = "registered",
        [MOMENT_MAPPED] = "mapped",      [MOMENT_UNMAPPED] = "unmapped",
        [MOMENT_LOCKED] = "locked",      [MOMENT_UNLOCKED] = "unlocked",
        [MOMENT_CONFLICT] = "also used", [MOMENT_DESTROYED] = "destroyed",
    };

    return names[moment];
}

static bool frame_print(const struct frame *frame, void *data)
{
    unsigned *number = data;

    fprintf(stderr, "    #%u %s%s%s", (*number)++, frame->function, *frame->function ? " " : "",
            frame->file);
    if (frame->line)
        fprintf(stderr, ":%" PRIu64, frame->line);
    fputc('\n', stderr);
    return true;
}

void site_print(const struct site *site)
{
    unsigned number = 0;

    site_visit_frames(site, frame_print, &number);
}

void finding_print(const struct finding *finding)
{
    const struct rule *rule = &rules[finding->key.id];
    const struct subject *subject = &finding->subject;

    flockfile(stderr);
    fprintf(stderr, "cuemu: %s: %s: %s\n", severity_name(finding->severity), rule->id,
            finding->message);
    site_print(finding->site);
    if (subject->description[0])
        fprintf(stderr, "  concerning %s\n", SUBJECT(subject));
    for (enum moment moment = 0; moment < MOMENT_COUNT; moment++) {
        const struct site *site = subject->sites[moment];

        if (site && site != finding->site) {
            fprintf(stderr, "  %s by %s\n", moment_name(moment), site_read(site).call);
            site_print(site);
        }
    }
    fprintf(stderr, "  fix: %s (cuemu explain %s)\n", rule->fix, rule->id);
    funlockfile(stderr);
}

void repeats_print(const struct finding *finding)
{
    fprintf(stderr, "cuemu: note: %s occurred %" PRIu64 " times: %s\n", rules[finding->key.id].id,
            finding->count, finding->message);
}

void line_print(const char *prefix, const char *format, va_list arguments)
{
    flockfile(stderr);
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

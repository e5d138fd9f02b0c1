#include "report/sarif.h"

#include "base/options.h"
#include "report/print.h"
#include "report/symbols.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static json_t *results;
static bool is_incomplete;

/* JSON must be UTF-8, and a debug name need not be. */
static json_t *message_json(const char *text)
{
    char plain[REASON_SIZE];
    json_t *message = json_pack("{ss}", "text", text);

    if (message)
        return message;
    snprintf(plain, sizeof plain, "%s", text);
    for (char *byte = plain; *byte; byte++)
        *byte = (char)(isascii(*byte) ? *byte : '?');
    return json_pack("{ss}", "text", plain);
}

static json_t *uri_json(const char *path)
{
    char uri[3 * PATH_MAX + 16];
    char *end = stpcpy(uri, *path == '/' ? "file://" : "");

    for (size_t i = 0; path[i] && i < PATH_MAX; i++) {
        const unsigned char byte = (unsigned char)path[i];

        if ((isascii(byte) && isalnum(byte)) || strchr("/-._~", byte))
            *end++ = (char)byte;
        else
            end += snprintf(end, 4, "%%%02X", byte);
    }
    return json_stringn(uri, (size_t)(end - uri));
}

static bool frame_append(const struct frame *frame, void *frames)
{
    if (frame->line)
        json_array_append_new(frames,
                              json_pack("{s{s{s{so}s{sI}}so}}", "location", "physicalLocation",
                                        "artifactLocation", "uri", uri_json(frame->file), "region",
                                        "startLine", (json_int_t)frame->line, "message",
                                        message_json(*frame->function ? frame->function : "call")));
    return true;
}

static void stack_append(json_t *stacks, const char *label, const struct site *site)
{
    json_t *frames = json_array();

    site_visit_frames(site, frame_append, frames);
    json_array_append_new(stacks,
                          json_pack("{soso}", "message", message_json(label), "frames", frames));
}

void sarif_add(const struct finding *finding)
{
    if (!options.sarif[0])
        return;

    json_t *stacks = json_array(), *locations = json_array();
    stack_append(stacks, "occurred", finding->site);
    for (enum moment moment = 0; moment < MOMENT_COUNT; moment++) {
        if (finding->subject.sites[moment])
            stack_append(stacks, moment_name(moment), finding->subject.sites[moment]);
    }
    const json_t *top = json_array_get(json_object_get(json_array_get(stacks, 0), "frames"), 0);
    json_array_append(locations, json_object_get(top, "location"));

    if (!results)
        results = json_array();
    json_t *result = json_pack(
        "{sssssosIsoso}", "ruleId", rules[finding->key.id].id, "level",
        severity_name(finding->severity), "message", message_json(finding->message),
        "occurrenceCount", (json_int_t)finding->count, "locations", locations, "stacks", stacks);
    is_incomplete |= json_array_append_new(results, result) != 0;
}

static json_t *log_json(void)
{
    json_t *descriptions = json_array();

    for (const struct rule *rule = rules; rule < rules + FINDING_ID_COUNT; rule++)
        json_array_append_new(descriptions,
                              json_pack("{sssoso}", "id", rule->id, "fullDescription",
                                        message_json(rule->text), "help", message_json(rule->fix)));
    if (!results)
        results = json_array();
    return json_pack("{sss[{s{s{ssso}}sO}]}", "version", "2.1.0", "runs", "tool", "driver", "name",
                     "cuemu", "rules", descriptions, "results", results);
}

enum status sarif_write(const char *path)
{
    char expanded[OPTION_TEXT_SIZE + 16];
    const char *marker = strstr(path, "%p");

    if (marker) {
        snprintf(expanded, sizeof expanded, "%.*s%d%s", (int)(marker - path), path, getpid(),
                 marker + 2);
        path = expanded;
    }

    json_t *log = log_json();
    const bool written = json_dump_file(log, path, JSON_INDENT(1)) == 0;
    const int error = errno;
    json_decref(log);
    if (written && is_incomplete)
        return fail(STATUS_OUT_OF_MEMORY, "the SARIF log %s lacks a finding, for want of memory",
                    path);
    return written
               ? STATUS_OK
               : fail(STATUS_UNKNOWN, "cannot write the SARIF log %s: %s", path, strerror(error));
}

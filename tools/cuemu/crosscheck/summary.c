#include "crosscheck/summary.h"

#include "common/files.h"
#include "crosscheck/verdict.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { MOST_GROUPS_SHOWN = 40 };

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void count_raise(json_t *object, const char *key)
{
    json_object_set_new(object, key, json_integer(number_at(object, key) + 1));
}

bool known_read(const char *path, json_t *known)
{
    const char *reason = "";
    struct words lines;

    if (!lines_read(path, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        if (*lines.items[i] == '#')
            reason = lines.items[i] + strspn(lines.items[i], "# ");
        else
            json_object_set_new_nocheck(known, lines.items[i], json_from_string(reason));
    }
    return true;
}

static const char *known_reason(const json_t *known, const char *heading)
{
    const char *pattern;
    json_t *reason;

    json_object_foreach((json_t *)known, pattern, reason)
    {
        if (fnmatch(pattern, heading, FNM_EXTMATCH) == 0)
            return json_string_value(reason);
    }
    return NULL;
}

/* Groups are counted under their heading, with the place of the first. */
static void group_add(json_t *groups, const char *heading, const json_t *trace, const json_t *call)
{
    if (!json_object_get(groups, heading))
        json_object_set_new(groups, heading,
                            json_pack("{s:s, s:I}", "file", text_at(trace, "file"), "line",
                                      number_at(call, "line")));
    count_raise(json_object_get(groups, heading), "count");
}

static void groups_print(const char *title, json_t *groups)
{
    const char *heading;
    json_t *group;
    size_t shown = 0;

    if (json_object_size(groups) > 0)
        printf("\n%s\n", title);
    json_object_foreach(groups, heading, group)
    {
        if (shown++ == MOST_GROUPS_SHOWN) {
            printf("         and %zu more kinds, which --json lists\n",
                   json_object_size(groups) - MOST_GROUPS_SHOWN);
            break;
        }
        printf("%8lld %s\n           first at %s:%lld\n", number_at(group, "count"), heading,
               text_at(group, "file"), number_at(group, "line"));
    }
    json_decref(groups);
}

struct tally {
    const json_t *known;
    json_t *totals, *machines, *crashes, *differences, *listed, *reasons;
    size_t unknown;
};

static void difference_tally(struct tally *tally, const json_t *trace, json_t *call)
{
    const json_t *difference = json_object_get(call, "difference");
    const char *name = text_at(call, "call");
    const char *heading =
        text_starts_with(name, "host_")
            ? "bytes that are read back"
            : text_format("%s: %s: emulator %s, back end %s", name, text_at(difference, "subject"),
                          text_at(difference, "emulator"), text_at(difference, "back_end"));
    const char *reason = known_reason(tally->known, heading);

    if (reason)
        json_object_set_new(call, "reason", json_string(reason));
    group_add(reason ? tally->listed : tally->differences, reason ? reason : heading, trace, call);
    tally->unknown += !reason;
}

static void trace_tally(struct tally *tally, json_t *trace)
{
    const json_t *crash = json_object_get(trace, "crash");
    json_t *call;
    size_t index;

    if (json_object_get(trace, "machine"))
        count_raise(tally->machines, text_at(trace, "machine"));
    if (crash)
        group_add(tally->crashes,
                  text_format("%s: %s", text_at(crash, "call"), text_at(crash, "cause")), trace,
                  crash);
    json_array_foreach(json_object_get(trace, "calls"), index, call)
    {
        count_raise(tally->totals, text_at(call, "verdict"));
        if (strcmp(text_at(call, "verdict"), verdict_names[VERDICT_DIFFERS]) == 0)
            difference_tally(tally, trace, call);
        else if (*text_at(call, "reason"))
            group_add(tally->reasons, text_at(call, "reason"), trace, call);
    }
}

size_t report_conclude(json_t *report, const json_t *known)
{
    struct tally tally = {known,         json_object(), json_object(), json_object(),
                          json_object(), json_object(), json_object(), 0};
    const char *machine;
    json_t *each;
    size_t index;

    for (size_t i = 0; i < VERDICT_COUNT; i++)
        json_object_set_new(tally.totals, verdict_names[i], json_integer(0));
    json_array_foreach(json_object_get(report, "traces"), index, each) trace_tally(&tally, each);
    json_object_foreach(tally.machines, machine, each)
        printf("%lld trace%s answered by %s\n", json_integer_value(each),
               json_integer_value(each) == 1 ? "" : "s", machine);
    groups_print("Allowed to vary, or not comparable:", tally.reasons);
    groups_print("Crashes and time-outs:", tally.crashes);
    groups_print("Known differences:", tally.listed);
    groups_print("Differences:", tally.differences);
    putchar('\n');
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        printf("%8lld %s\n", number_at(tally.totals, verdict_names[i]), verdict_names[i]);
    json_object_set_new(report, "totals", tally.totals);
    json_decref(tally.machines);
    return tally.unknown;
}

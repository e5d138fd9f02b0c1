#include "replay/findings.h"

#include "replay/built_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct id {
    char text[TRACE_LONGEST_NAME + 1];
    uint64_t expected_at; /* a line, or 0 */
    const char *call;
    bool is_seen;
} ids[TRACE_MOST_FINDING_IDS];
static size_t id_count;
static struct replay_finding *_Atomic noted; /* newest first */

static struct id *id_find(const char *text)
{
    for (struct id *id = ids; id < ids + id_count; id++) {
        if (strcmp(id->text, text) == 0)
            return id;
    }
    if (id_count == TRACE_MOST_FINDING_IDS) {
        REPLAY_REFUSE("the trace names more kinds of finding than the limit of %d",
                      TRACE_MOST_FINDING_IDS);
        return ids;
    }
    ids[id_count] = (struct id){0};
    snprintf(ids[id_count].text, sizeof ids->text, "%s", text);
    return &ids[id_count++];
}

void replay_note_finding(const struct replay_finding *finding)
{
    struct replay_finding *copy = trace_needed(malloc(sizeof *copy));

    *copy = *finding;
    pthread_mutex_lock(&replay.mutex);
    copy->next = noted;
    noted = copy;
    pthread_mutex_unlock(&replay.mutex);
}

struct replay_finding *findings_take(void)
{
    struct replay_finding *taken = NULL;

    if (!noted)
        return NULL;
    pthread_mutex_lock(&replay.mutex);
    while (noted) {
        struct replay_finding *finding = noted, *next = finding->next;

        id_find(finding->id)->is_seen = true;
        finding->next = taken;
        taken = trace_copy(replay.arena, finding, sizeof *finding);
        free(finding);
        noted = next;
    }
    pthread_mutex_unlock(&replay.mutex);
    return taken;
}

/* The count is of no use here, but the back end runs its work before it gives one. */
void run_queued_work(void)
{
    __typeof__(&cuemu_finding_count) count = BACKEND_FUNCTION(TRACE_CONTROL, cuemu_finding_count);

    if (count)
        count(NULL);
}

void findings_expect(const struct trace_statement *statement)
{
    for (const struct trace_value *text = statement->reports; text; text = text->next) {
        struct id *id = id_find((const char *)text->bytes);

        if (!id->expected_at) {
            id->expected_at = statement->line;
            id->call = statement->call->name;
        }
    }
}

void findings_conclude(bool is_complete)
{
    findings_take();
    for (const struct id *id = ids; id < ids + id_count; id++) {
        if (id->expected_at && !id->is_seen && is_complete && replay.settings.backend->has_findings)
            difference_pass_on(&(struct replay_difference){id->expected_at, id->call, "the finding",
                                                           id->text,
                                                           "none by the end of the trace"});
    }
    id_count = 0;
}

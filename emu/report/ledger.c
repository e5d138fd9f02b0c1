#include "report/ledger.h"

#include "report/sarif.h"

static struct finding *findings;
static bool expected[FINDING_ID_COUNT];

struct finding *finding_recall(const struct finding_key *key)
{
    struct finding *known;

    HASH_FIND(hh, findings, key, sizeof *key, known);
    return known;
}

void finding_keep(const struct finding *finding)
{
    struct finding *kept = finding_recall(&finding->key);

    if (kept)
        HASH_DELETE(hh, findings, kept);
    else
        kept = malloc(sizeof *kept);
    if (kept) {
        *kept = *finding;
        HASH_ADD(hh, findings, key, sizeof kept->key, kept);
        if (HASH_ADDED(kept))
            return;
    }
    free(kept);
    shortage_note();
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

bool finding_is_expected(enum finding_id id)
{
    return expected[id];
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

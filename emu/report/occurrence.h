/* What is known of a finding once it has occurred. */
#pragma once

#include "report/rules.h"
#include "report/subject.h"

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

static inline bool finding_is_shown(const struct finding *finding)
{
    return !finding->is_suppressed && !finding->is_expected;
}

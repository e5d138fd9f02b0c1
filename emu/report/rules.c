#include "report/rules.h"

#include "base/text.h"

#include <string.h>

const struct rule rules[FINDING_ID_COUNT] = {
#define RULE(constant, id, severity, ...) {id, LEVEL_##severity, __VA_ARGS__},
#include "report/rules.def"
#undef RULE
};

enum status finding_id_from_name(const char *name, enum finding_id *id)
{
    struct suggestion suggestion = {.typed = name};

    for (enum finding_id candidate = 0; candidate < FINDING_ID_COUNT; candidate++) {
        if (strcmp(rules[candidate].id, name) == 0) {
            *id = candidate;
            return STATUS_OK;
        }
    }
    for (size_t i = 0; i < FINDING_ID_COUNT; i++)
        suggestion_offer(&suggestion, rules[i].id);
    return fail(STATUS_NOT_FOUND, "no finding is called '%.80s'%s", name,
                suggestion_text(&suggestion));
}

const char *severity_name(enum severity severity)
{
    return severity == LEVEL_ERROR ? "error" : "warning";
}

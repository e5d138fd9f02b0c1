/* The mistakes that the checker knows. */
#pragma once

#include "base/status.h"

enum severity { LEVEL_WARNING, LEVEL_ERROR };

enum finding_id {
#define RULE(constant, ...) FINDING_##constant,
#include "report/rules.def"
#undef RULE
    FINDING_ID_COUNT,
};

struct rule {
    const char *id;
    enum severity severity;
    const char *text, *fix, *wrong, *right;
};

extern const struct rule rules[FINDING_ID_COUNT];

enum status finding_id_from_name(const char *name, enum finding_id *id);
const char *severity_name(enum severity severity);

/* What a comparison says of one call. */
#pragma once

enum verdict {
    VERDICT_AGREES,
    VERDICT_DIFFERS,
    VERDICT_VARIES,
    VERDICT_TRANSLATED,
    VERDICT_NOT_COMPARABLE,
    VERDICT_COUNT,
};

static const char *const verdict_names[VERDICT_COUNT] = {"agreeing", "differing", "allowed to vary",
                                                         "translated", "not comparable"};

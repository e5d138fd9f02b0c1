/* Compares two values. */
#pragma once

#include "ptx/lower/body.h"

/* The unordered relations are the opposites of the ordered ones, in the order given. */
enum relation {
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    UNORDERED,
    OPPOSITES,
    UNSIGNED_RELATIONS = 2 * OPPOSITES,
};

value emit_comparison(struct body *body, unsigned relation, struct type type, value a, value b);
unsigned take_relation(struct body *body);

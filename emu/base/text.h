/* Reading what people type. */
#pragma once

#include <stdint.h>

/* Reads decimal digits. Returns what follows them, or NULL if there are none or too many. */
const char *text_read_number(const char *text, uint64_t *number);

/* Cuts white space from both ends, in place. */
char *text_trim(char *text);

/* Finds the known name nearest to a mistyped one. Set `typed`, then offer each name. */
struct suggestion {
    const char *typed;
    const char *best;
    unsigned distance;
    char text[128];
};

void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean 'NAME'?", or "" when nothing was near. */
const char *suggestion_text(struct suggestion *suggestion);

#include "base/text.h"

#include "base/util.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 96 };

const char *text_read_number(const char *text, uint64_t *number)
{
    char *end;

    if (!isdigit((unsigned char)*text))
        return NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

char *text_trim(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* Levenshtein distance, ignoring letter case. */
static unsigned edit_distance(const char *a, const char *b, size_t b_length)
{
    unsigned row[LONGEST_NAME + 1];

    for (unsigned j = 0; j <= b_length; j++)
        row[j] = j;
    for (; *a; a++) {
        unsigned diagonal = row[0]++;

        for (size_t j = 1; j <= b_length; j++) {
            const bool differs = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
            const uint64_t best = min_u64(diagonal + differs, min_u64(row[j], row[j - 1]) + 1);

            diagonal = row[j];
            row[j] = (unsigned)best;
        }
    }
    return row[b_length];
}

/* Each character of `a` that `b` lacks takes an edit. This is far cheaper than the distance. */
static size_t unmatched_count(const char *a, const char *b)
{
    uint8_t spare[32] = {0}; /* by the low bits, which letter case leaves alone */
    size_t count = 0;

    for (; *b; b++)
        spare[*b & 31]++;
    for (; *a; a++) {
        const bool is_matched = spare[*a & 31] > 0;

        spare[*a & 31] -= is_matched;
        count += !is_matched;
    }
    return count;
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    const size_t length = strlen(name), typed = strnlen(suggestion->typed, LONGEST_NAME + 1);
    const size_t bound =
        min_u64(length / 3 + 2, suggestion->best ? suggestion->distance : UINT_MAX);
    const size_t missing = length > typed ? length - typed : 0;

    if (length > LONGEST_NAME || typed > LONGEST_NAME || missing >= bound ||
        typed >= length + bound || missing + unmatched_count(suggestion->typed, name) >= bound)
        return;

    const unsigned distance = edit_distance(suggestion->typed, name, length);
    if (distance < bound) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(struct suggestion *suggestion)
{
    if (!suggestion->best)
        return "";
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->best);
    return suggestion->text;
}

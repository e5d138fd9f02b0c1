#include "gpu/phrase.h"

#include "report/symbols.h"

#include <stdio.h>

struct phrase phrase_for_actor(const struct work *work, const char *kernel,
                               const struct ptx_place *place)
{
    struct phrase phrase;
    char *name = kernel ? symbol_demangle(kernel) : NULL;
    char line[112];

    if (!name) {
        snprintf(phrase.text, sizeof phrase.text, "%s",
                 work->site ? site_read(work->site).call : "a call");
    } else if (!place || !place->ptx_line) {
        snprintf(phrase.text, sizeof phrase.text, "kernel %.120s", name);
    } else {
        const char *file = place->file ? place->file : "PTX line";

        file += strlen(file) - min_u64(strlen(file), 96);
        snprintf(line, sizeof line, "%s%c%u", file, place->file ? ':' : ' ',
                 place->file ? place->line : place->ptx_line);
        snprintf(phrase.text, sizeof phrase.text,
                 "kernel %.100s at %s, block (%u,%u,%u) thread (%u,%u,%u),", name, line,
                 place->block[0], place->block[1], place->block[2], place->thread[0],
                 place->thread[1], place->thread[2]);
    }
    free(name);
    return phrase;
}

bool place_precedes(const struct ptx_place *a, const struct ptx_place *b)
{
    for (size_t axis = 3; axis-- > 0;) {
        if (a->block[axis] != b->block[axis])
            return a->block[axis] < b->block[axis];
    }
    return false;
}

const char *access_verb(enum access access)
{
    if (access == ACCESS_READ_WRITE)
        return "updates";
    return access == ACCESS_READ ? "reads" : "writes";
}

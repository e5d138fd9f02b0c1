#include "export/helpers.h"

#include <ctype.h>
#include <string.h>

enum { MOST_HELPERS = 64 };

/* From helpers.c.in. A helper comes after those that it uses. */
extern const char export_helpers[];

static const char mark[] = "//// ";

static struct helper {
    const char *name, *start, *end;
    size_t name_length;
    bool is_needed;
} helpers[MOST_HELPERS];
static size_t count;

static void helpers_split(void)
{
    for (const char *at = strstr(export_helpers, mark); at && count < MOST_HELPERS; count++) {
        const char *name = at + strlen(mark), *start = strchr(name, '\n') + 1;

        at = strstr(start, mark);
        helpers[count] = (struct helper){name, start, at ? at : strchr(start, '\0'),
                                         .name_length = (size_t)(start - 1 - name)};
    }
}

static struct helper *helper_find(const char *name, size_t length)
{
    if (count == 0)
        helpers_split();
    for (struct helper *each = helpers; each < helpers + count; each++) {
        if (each->name_length == length && memcmp(each->name, name, length) == 0)
            return each;
    }
    return NULL;
}

bool helper_exists(const char *name)
{
    return helper_find(name, strlen(name)) != NULL;
}

static void helper_need(struct helper *needed)
{
    if (!needed || needed->is_needed)
        return;
    needed->is_needed = true;
    for (const char *word = needed->start, *end; word < needed->end; word = end + 1) {
        for (end = word; isalnum((unsigned char)*end) || *end == '_';)
            end++;
        helper_need(helper_find(word, (size_t)(end - word)));
    }
}

const char *helper(const char *name)
{
    helper_need(helper_find(name, strlen(name)));
    return name;
}

void helpers_write(FILE *file)
{
    for (const struct helper *each = helpers; each < helpers + count; each++) {
        if (each->is_needed)
            fwrite(each->start, 1, (size_t)(each->end - each->start), file);
    }
}

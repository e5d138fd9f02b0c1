#include "constants.h"

#include "notes.h"
#include "output.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CONSTANTS = 1 << 15 };

static const struct declarations *declarations;
static struct entry *groups, *known_constants;
static const char *constants[MOST_CONSTANTS];
static size_t constant_count;

static void constant_keep(const char *name)
{
    if (table_find(known_constants, name, strlen(name)))
        return;
    if (constant_count == MOST_CONSTANTS)
        stop("the headers have too many constants");
    constants[constant_count++] = name;
    table_add(&known_constants, name, (void *)name);
}

void constants_start(const struct declarations *found)
{
    declarations = found;
    for (const struct member *each = found->enumerators; each; each = each->next) {
        if (patterns_match("D3D[_A-Z]*,D3D1[01]*,DXGI*,cuda*,CU*", each->name))
            constant_keep(each->name);
    }
}

static const char *constant_describe(const char *name)
{
    return format("{%s, (int64_t)(%s)},\n", output_text(name), name);
}

static const char *constants_list(const struct member *member, const char *patterns)
{
    const char *rows = "";

    for (; member; member = member->next) {
        if (!patterns_match(patterns, member->name))
            continue;
        constant_keep(member->name);
        rows = format("%s%s", rows, constant_describe(member->name));
    }
    return rows;
}

static const char *group_describe(const char *rows)
{
    return format(", .constants = %s, .constant_count = %zu", output_rows(TABLE_GROUPS, rows),
                  rows_count(rows));
}

const char *group_from_patterns(const char *patterns)
{
    const char *group = patterns ? table_find(groups, patterns, strlen(patterns)) : "";

    if (!group) {
        const char *rows = format("%s%s", constants_list(declarations->enumerators, patterns),
                                  constants_list(declarations->macros, patterns));
        if (!*rows)
            stop("no constant is named like %s", patterns);
        table_add(&groups, patterns, (void *)(group = group_describe(rows)));
    }
    return group;
}

const char *group_from_enum(const struct type *type)
{
    return group_describe(constants_list(type->members, "*"));
}

static int text_compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void constants_write(void)
{
    group_from_patterns(note_find("type", "any", NULL).names);
    qsort(constants, constant_count, sizeof *constants, text_compare);
    for (size_t i = 0; i < constant_count; i++)
        output_rows(TABLE_CONSTANTS, constant_describe(constants[i]));
}

#include "report/suppress.h"

#include "base/text.h"
#include "report/symbols.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <utlist.h>

enum { LINE_SIZE = 1024, MOST_LINES = 10000 };

struct suppression {
    struct suppression *next;
    bool any_id;
    enum finding_id id;
    char glob[LINE_SIZE + 2];
};

static struct suppression *suppressions;

static void list_free(struct suppression *list)
{
    struct suppression *each, *next;

    LL_FOREACH_SAFE (list, each, next)
        free(each);
}

static enum status line_parse(char *line, struct suppression **list)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct suppression parsed = {0};

    if (strncmp(line, byte_order_mark, 3) == 0)
        line += 3;
    line[strcspn(line, "#")] = '\0';
    if (!*text_trim(line))
        return STATUS_OK;

    const char *name = text_trim(strsep(&line, ":"));
    parsed.any_id = strcmp(name, "*") == 0;
    if (!parsed.any_id)
        TRY(finding_id_from_name(name, &parsed.id));
    snprintf(parsed.glob, sizeof parsed.glob, "*%s*", line ? text_trim(line) : "");

    struct suppression *suppression = malloc(sizeof *suppression);
    if (!suppression)
        return fail_no_memory();
    *suppression = parsed;
    LL_PREPEND(*list, suppression);
    return STATUS_OK;
}

static enum status line_read(FILE *file, char line[LINE_SIZE])
{
    size_t length = 0;
    int byte;

    while ((byte = getc(file)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == '\0')
            return fail(STATUS_INVALID_VALUE, "this is not UTF-8 text; is it saved as UTF-16?");
        if (length == LINE_SIZE - 1)
            return fail(STATUS_INVALID_VALUE, "the line is longer than %d bytes", LINE_SIZE - 1);
        line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc(file)) != '\n')
        ungetc(byte, file);
    line[length] = '\0';
    return ferror(file) ? fail(STATUS_INVALID_VALUE, "%s", strerror(errno)) : STATUS_OK;
}

static enum status file_parse(FILE *file, const char *path, struct suppression **list)
{
    char line[LINE_SIZE];

    for (unsigned number = 1; !feof(file); number++) {
        enum status status = line_read(file, line);

        if (status == STATUS_OK && number > MOST_LINES && (*line || !feof(file)))
            status = fail(STATUS_INVALID_VALUE, "more than %d lines", MOST_LINES);
        if (status == STATUS_OK)
            status = line_parse(line, list);
        if (status != STATUS_OK)
            return fail(status, "%s:%u: %s", path, number, reason_get());
    }
    return STATUS_OK;
}

enum status suppressions_load(const char *path)
{
    struct suppression *loaded = NULL;

    if (*path) {
        FILE *file = fopen(path, "re");

        if (!file)
            return fail(STATUS_NOT_FOUND, "cannot read the suppression file %s: %s", path,
                        strerror(errno));
        const enum status status = file_parse(file, path, &loaded);
        fclose(file);
        if (status != STATUS_OK) {
            list_free(loaded);
            return status;
        }
    }
    list_free(suppressions);
    suppressions = loaded;
    return STATUS_OK;
}

struct search {
    const char *glob;
    bool found;
};

static bool frame_misses(const struct frame *frame, void *data)
{
    struct search *search = data;

    search->found = fnmatch(search->glob, frame->function, 0) == 0 ||
                    fnmatch(search->glob, frame->file, 0) == 0;
    return !search->found;
}

bool suppressions_match(enum finding_id id, const struct site *site, const struct subject *subject)
{
    const struct suppression *each;

    LL_FOREACH (suppressions, each) {
        struct search search = {.glob = each->glob};

        if (!each->any_id && each->id != id)
            continue;
        if (fnmatch(each->glob, subject->name, 0) == 0 ||
            (site && fnmatch(each->glob, site_read(site).call, 0) == 0))
            return true;
        site_visit_frames(site, frame_misses, &search);
        if (search.found)
            return true;
    }
    return false;
}

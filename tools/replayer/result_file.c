#include "result_file.h"

#include "complain.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *target;
static char draft[4096]; /* empty if there is no old file */

struct trace_writer *result_file_open(const char *path, bool may_overwrite)
{
    struct stat old;

    target = path;
    if (may_overwrite && stat(path, &old) == 0 && S_ISREG(old.st_mode))
        snprintf(draft, sizeof draft, "%s.%ld%s", path, (long)getpid(),
                 trace_compression_suffix(path));

    struct trace_writer *writer =
        trace_writer_open(*draft ? draft : path, may_overwrite && !*draft);
    if (!writer)
        complain("%s: %s%s", path, strerror(errno),
                 errno == EEXIST ? "; --force overwrites it" : "");
    return writer;
}

bool result_file_close(struct trace_writer *writer, bool is_sound)
{
    const bool is_written =
        trace_writer_close(writer) && (!*draft || !is_sound || file_replace(draft, target));

    if (!is_written)
        complain("the result cannot be written: %s", strerror(errno));
    if (*draft)
        unlink(draft);
    return is_written && is_sound;
}

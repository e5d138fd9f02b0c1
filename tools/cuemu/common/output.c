#include "common/output.h"

#include "common/command.h"
#include "common/files.h"
#include "common/scratch.h"
#include "format/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int output_fail(const struct output *output)
{
    return command_fail_file("write", output->path);
}

static bool output_check_vacant(const struct output *output)
{
    return output->may_overwrite || access(output->path, F_OK) != 0 ||
           !command_fail("%s exists; add --force to replace it", output->path);
}

static bool draft_make(struct output *output)
{
    const char *suffix = trace_compression_suffix(output->path);
    struct stat old;

    if (stat(output->path, &old) != 0) {
        output->target = output->path;
    } else if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return false;
    } else if (access(output->path, W_OK) != 0) {
        return false;
    } else if (S_ISREG(old.st_mode)) {
        char *real = realpath(output->path, NULL);

        output->target = real ? memory_keep(real) : NULL;
    }
    output->draft =
        output->target ? scratch_file_beside(output->target, suffix) : scratch_path(suffix);
    return output->draft != NULL;
}

bool output_begin(struct output *output)
{
    output->target = NULL;
    return output_check_vacant(output) && (draft_make(output) || !output_fail(output));
}

static bool draft_copy(const struct output *output)
{
    FILE *draft = fopen(output->draft, "rb"), *device = draft ? fopen(output->path, "wb") : NULL;
    const bool is_copied = device && stream_copy(draft, device);
    const bool is_written = device && stream_close(device) && is_copied;
    const int cause = errno;

    if (draft)
        fclose(draft);
    errno = cause;
    return is_written;
}

/* The draft was private. It gets the old file's permissions, or a new one's. */
static bool draft_rename(const struct output *output)
{
    const mode_t mask = umask(0);
    struct stat old;

    umask(mask);
    chmod(output->draft, stat(output->target, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask);
    return rename(output->draft, output->target) == 0;
}

bool output_publish(const struct output *output)
{
    return output_check_vacant(output) &&
           ((output->target ? draft_rename : draft_copy)(output) || !output_fail(output));
}

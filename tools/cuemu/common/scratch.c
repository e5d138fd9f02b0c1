#include "common/scratch.h"

#include "common/command.h"
#include "common/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *directory;
static struct words paths;
static pid_t owner; /* a job is a copy of this process, and must leave the files alone */

static void scratch_remove(void)
{
    if (getpid() != owner)
        return;
    for (size_t i = 0; i < paths.count; i++)
        unlink(paths.items[i]);
    if (directory)
        rmdir(directory);
}

static void scratch_remove_and_die(int number)
{
    scratch_remove();
    raise(number);
}

static void removal_arrange(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = scratch_remove_and_die,
                                     .sa_flags = (int)SA_RESETHAND};

    owner = getpid();
    atexit(scratch_remove);
    for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
        struct sigaction previous;

        if (sigaction(signals[i], NULL, &previous) == 0 && previous.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
    }
}

static const char *path_adopt(const char *path)
{
    if (!owner)
        removal_arrange();
    words_add(&paths, path);
    return path;
}

const char *scratch_path(const char *suffix)
{
    const char *parent = getenv("TMPDIR");

    if (!parent || !*parent)
        parent = "/tmp";
    if (!directory && !(directory = mkdtemp(text_format("%s/cuemu-XXXXXX", parent))))
        exit(command_fail("cannot make a directory in '%s': %s", parent, strerror(errno)));
    return path_adopt(text_format("%s/%zu%s", directory, paths.count, suffix));
}

const char *scratch_file_beside(const char *neighbour, const char *suffix)
{
    char *path = text_format("%.*s.cuemu-XXXXXX%s", (int)(basename(neighbour) - neighbour),
                             neighbour, suffix);
    const int descriptor = mkstemps(path, (int)strlen(suffix));

    if (descriptor < 0)
        return NULL;
    close(descriptor);
    return path_adopt(path);
}

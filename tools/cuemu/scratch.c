#include "scratch.h"

#include "command.h"
#include "text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *directory;
static struct words paths;

static void scratch_remove(void)
{
    for (size_t i = 0; i < paths.count; i++)
        unlink(paths.items[i]);
    rmdir(directory);
}

static void scratch_remove_and_die(int number)
{
    scratch_remove();
    raise(number);
}

static void scratch_create(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = scratch_remove_and_die,
                                     .sa_flags = (int)SA_RESETHAND};
    const char *parent = getenv("TMPDIR");

    if (!parent || !*parent)
        parent = "/tmp";
    directory = text_format("%s/cuemu-XXXXXX", parent);
    if (!mkdtemp(directory))
        exit(command_fail("cannot make a directory in '%s': %s", parent, strerror(errno)));
    atexit(scratch_remove);
    for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
        struct sigaction previous;

        if (sigaction(signals[i], NULL, &previous) == 0 && previous.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
    }
}

const char *scratch_path(const char *suffix)
{
    if (!directory)
        scratch_create();
    const char *path = text_format("%s/%zu%s", directory, paths.count, suffix);

    words_add(&paths, path);
    return path;
}

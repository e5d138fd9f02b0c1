#include "common/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int process_run(const char *const *argv)
{
    pid_t child;
    int status;

    fflush(stdout);
    errno = posix_spawnp(&child, argv[0], NULL, NULL, (char *const *)argv, environ);
    if (errno)
        return -1;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

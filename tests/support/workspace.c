#include "workspace.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char workspace[] = "/tmp/cuemu test XXXXXX";

void workspace_enter(void)
{
    cr_assert(mkdtemp(workspace) && chdir(workspace) == 0 && mkdir("temporary", 0700) == 0);
    setenv("TMPDIR", "temporary", 1);
}

static int entry_remove(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    return remove(path);
}

void workspace_leave(void)
{
    nftw(workspace, entry_remove, 8, FTW_DEPTH | FTW_PHYS);
}

void file_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");

    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *file_read(const char *path)
{
    static char *text;
    static size_t capacity;
    FILE *file = fopen(path, "r");

    cr_assert(file, "there is no %s", path);
    const bool is_empty = getdelim(&text, &capacity, '\0', file) < 0;

    fclose(file);
    return is_empty ? "" : text;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

size_t occurrences(const char *path, const char *words)
{
    size_t count = 0;

    for (const char *text = file_read(path); (text = strstr(text, words)); text++)
        count++;
    return count;
}

int program_run(const char *const *argv)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const int error = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);

    posix_spawn_file_actions_destroy(&actions);
    cr_assert(error == 0, "cannot run %s: %s", argv[0], strerror(error));
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status), "%s", file_read("err"));
    return WEXITSTATUS(status);
}

int cuemu_run(const char *arguments)
{
    const char *argv[64] = {COMMAND_PATH};
    char copy[1024];
    size_t count = 1;

    snprintf(copy, sizeof(copy), "%s", arguments);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " ")) {
        for (char *tilde; (tilde = strchr(word, '~'));)
            *tilde = ' ';
        argv[count++] = word;
    }
    return program_run(argv);
}

/* An empty directory for each test, with a space in its name, and programs run inside it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* For Criterion's .init and .fini. The workspace is the current directory. */
void workspace_enter(void);
void workspace_leave(void);
#define IN_WORKSPACE .init = workspace_enter, .fini = workspace_leave

void file_write(const char *path, const char *text);
/* The text lasts until the next call. */
const char *file_read(const char *path);
bool file_exists(const char *path);
size_t occurrences(const char *path, const char *words);

/* Gives the exit status, and leaves what the program printed in the files "out" and "err". */
int program_run(const char *const *argv);
#define RUN(...) program_run((const char *const[]){__VA_ARGS__, NULL})

/* Runs the cuemu command. Spaces separate `arguments`, and '~' is a space within one. */
int cuemu_run(const char *arguments);

#define EXPECT_IN(path, text)                                                                 \
    do {                                                                                      \
        const char *content = file_read(path);                                                \
        cr_expect(strstr(content, text), "'%s' is not in %s:\n%.2000s", text, path, content); \
    } while (0)

#define EXPECT_SILENCE() cr_expect_str_empty(file_read("err"), "%s", file_read("err"))

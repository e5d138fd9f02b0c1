/* Reading and writing whole files. */
#pragma once

#include "common/text.h"

#include <stdio.h>

/* Copies the rest of a stream. */
bool stream_copy(FILE *from, FILE *to);
/* False if any write to it has failed. */
bool stream_close(FILE *stream);

/* These print the cause when they fail. */

/* The lines that are not empty, without their ends or a byte order mark. It may be a pipe. */
bool lines_read(const char *path, struct words *lines);
/* `mode` is fopen's. A `path` of "-" is standard output. */
bool lines_write(const struct words *lines, const char *path, const char *mode);
/* Unless it exists. */
bool directory_make(const char *path);

bool paths_name_one_file(const char *a, const char *b);

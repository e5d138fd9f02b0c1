/* What differs between Linux and Windows. */
#pragma once

#include "replay/state.h"

void *pages_allocate(size_t size);
void pages_free(void *pages, size_t size);
/* A new file with that content, until files_remove; with none, the path of no file. */
const char *file_create(const struct trace_content *content);
void files_remove(void);
void pause_briefly(void);

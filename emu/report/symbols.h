/* Turns a site into functions, files and lines. This is slow, so it waits for a report. */
#pragma once

#include "report/site.h"

struct frame {
    const char *function; /* "" when unknown */
    const char *file;     /* the source file, or with line 0 the program or library */
    uint64_t line;
};

/* Visits frames from the innermost to main, inlined ones too, while `visit` returns true. */
void site_visit_frames(const struct site *site,
                       bool (*visit)(const struct frame *frame, void *data), void *data);

/* The readable form of a C++ name, or a copy of any other. The caller frees it. */
char *symbol_demangle(const char *name);

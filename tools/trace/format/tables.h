/*
 * The schema as schemagen writes it. With pointers in it, the loader would rewrite 650 KB at the
 * start of every program, recording or not. So each pointer holds a link, which is one more than an
 * index into the table of its kind, until the first use.
 */
#pragma once

#include "format/description.h"

#define LINK(index) ((void *)(uintptr_t)((index) + 1))

#define TABLE(type)   \
    struct {          \
        type *rows;   \
        size_t count; \
    }

extern const struct trace_tables {
    const char *texts;
    TABLE(const trace_function) functions;
    TABLE(struct trace_constant) groups, constants; /* those of each type, and all */
    TABLE(struct trace_type) types;
    TABLE(struct trace_field) fields;
    TABLE(struct trace_call) calls;
    TABLE(struct trace_guid) guids;
} trace_tables;

/* Turns the links into pointers. Call it once. */
void trace_tables_link(void);

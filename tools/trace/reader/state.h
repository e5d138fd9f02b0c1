/* Where the reader stands, and the errors that point there. */
#pragma once

#include "format/statement.h"

#include <setjmp.h>
#include <stdarg.h>
#include <zlib.h>

enum { ERROR_SIZE = 4096 + 512 };

struct trace_reader {
    char *path;
    gzFile file;
    uint64_t file_size, line_number;
    struct trace_text buffer; /* grows with the longest line */
    char *unread, *filled;
    bool is_at_end, has_version;

    const char *line, *at;
    struct symbol *symbols;
    size_t name_count;
    struct trace_arena arena;
    struct trace_statement statement;
    struct definition *definitions;       /* of this statement; they take effect after it */
    const struct trace_type *object_type; /* that this statement's latest IID names */
    unsigned depth, operations;
    uint8_t *data;

    jmp_buf escape;
    char error[ERROR_SIZE];
};

/* Only the first error is kept. */
void reader_note_error(struct trace_reader *reader, uint64_t line, size_t column,
                       const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));
/* Leaves the statement. `where` is in the current line, or NULL for all of it. */
_Noreturn void syntax_fail(struct trace_reader *reader, const char *where, const char *format, ...)
    PRINTF_LIKE(3);

/* A trace as a sequence of statements: what the reader gives and the writer takes. */
#pragma once

#include "format/arena.h"
#include "format/schema.h"

enum {
    TRACE_VERSION = 1,
    TRACE_LONGEST_LINE = 1 << 20,
    TRACE_LONGEST_NAME = 96,
    TRACE_DEEPEST_NESTING = 32,
    TRACE_LARGEST_DATA = 1 << 30,
    TRACE_MOST_FINDING_IDS = 256,
    TRACE_MAIN_THREAD = 1,
    TRACE_MOST_THREADS = 256,
};

/* Something that a statement has defined. A later definition of the same text replaces it. */
struct trace_name {
    const char *text;
    const struct trace_type *type; /* trace_data_type for a block of data or text */
    size_t index;                  /* the reader numbers the texts from 0 */
};

extern const struct trace_type trace_data_type;

struct trace_content {
    const uint8_t *bytes;
    size_t width, rows, pitch;
};

enum trace_form {
    TRACE_FORM_NULL,
    TRACE_FORM_NUMBER,    /* number */
    TRACE_FORM_REAL,      /* real */
    TRACE_FORM_CONSTANT,  /* constant */
    TRACE_FORM_NAME,      /* name */
    TRACE_FORM_SIZE,      /* sizeof(name) */
    TRACE_FORM_GUID,      /* guid */
    TRACE_FORM_OPERATION, /* first, operation, second; a minus sign has no `first` */
    TRACE_FORM_CAST,      /* (type)first */
    TRACE_FORM_TEXT,      /* bytes and size, with a NUL after them */
    TRACE_FORM_BYTES,     /* the same, in hexadecimal */
    TRACE_FORM_LIST,      /* first, and each one's `next` */
    TRACE_FORM_CALLBACK,  /* a function that does nothing */
    TRACE_FORM_POINTER,   /* to the input `first`, the output `second`, or both */
    /* Only in outputs, where any other form is an expected value: */
    TRACE_FORM_ANY,     /* _ */
    TRACE_FORM_BINDING, /* &name, which gets `type` */
};

struct trace_value {
    enum trace_form form;
    uint32_t column;
    char operation;     /* one of + - * / | */
    bool is_hex;        /* a number */
    bool is_single;     /* a real that is written with an f */
    bool is_positional; /* a struct's list that is written with no field names */
    bool is_array;      /* a pointer to an array, which is written with no & */
    union {
        uint64_t number;
        double real;
        const struct trace_constant *constant;
        const struct trace_name *name;
        const struct trace_guid *guid;
        const uint8_t *bytes;
    };
    size_t size;
    const struct trace_type *type;    /* also of a NAME, as it was at that line */
    const struct trace_field *member; /* in a struct's list */
    struct trace_value *first, *second, *next;
};

/* A comment among the rows of data. */
struct trace_row_comment {
    const char *text;
    size_t row; /* that it is beside or above */
    struct trace_row_comment *next;
};

/* How the remark starts that stands in the place of a call which a trace cannot hold. */
#define TRACE_LEFT_OUT "# This cannot be replayed: "

enum trace_statement_kind { TRACE_REMARK, TRACE_DATA, TRACE_CALL };

struct trace_statement {
    enum trace_statement_kind kind;
    uint64_t line, last_line;
    const char *comment; /* from its # or //; NULL if there is none, as on a blank line */

    const struct trace_call *call;
    struct trace_value *arguments[TRACE_MOST_PARAMETERS];
    struct trace_value *result;  /* a BINDING, an expected value, or NULL */
    struct trace_value *reports; /* the ids of findings, each a TEXT */

    const struct trace_name *name; /* of data */
    struct trace_content content;
    bool is_text;
    struct trace_row_comment *row_comments;
};

struct trace_value *trace_value_create(struct trace_arena *arena, struct trace_value description);
#define TRACE_VALUE(arena, ...) trace_value_create(arena, (struct trace_value){__VA_ARGS__})
/* `form` is TEXT or BYTES. Copies the bytes. */
struct trace_value *trace_value_from_bytes(struct trace_arena *arena, enum trace_form form,
                                           const void *bytes, size_t size);
/* Spelled with the type's constants where it has some that fit. */
struct trace_value *trace_value_from_number(struct trace_arena *arena,
                                            const struct trace_type *type, uint64_t number);
/* `first operation second`, or `second` alone if `first` is NULL. */
struct trace_value *trace_value_join(struct trace_arena *arena, struct trace_value *first,
                                     char operation, struct trace_value *second);
/* Adds a finding's id to `*reports`, unless it is there. */
void trace_reports_add(struct trace_arena *arena, struct trace_value **reports, const char *id);

/* By C's name for it: "uint32_t", "void *". NULL if no cast has that name. */
const struct trace_type *trace_cast_find(const char *name);
/* How many bytes a value takes where no type is declared for it, as in a kernel's arguments. */
size_t trace_value_natural_size(const struct trace_value *value);

/* The same for equal rows, whatever their pitch: XXH3 of the rows joined. */
uint64_t trace_content_hash(const struct trace_content *content);

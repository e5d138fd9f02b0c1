/* What the parts of the exporter share. Text that they give lasts for one statement. */
#pragma once

#include "conversion.h"

extern struct exporter {
    struct trace_arena arena;
    bool is_in_parts; /* the calls are spread over functions, so the variables are the file's */
    FILE *prototypes, *blocks, *variables, *calls;

    /* The current call. */
    const struct replay_step *step;
    struct trace_text before, after; /* the lines around it */
    unsigned output_count;
} exporter;

/* ---- code.c: the text of C ---- */

const char *code(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
/* A string literal, with no character that could end it or start a trigraph. */
const char *code_from_bytes(const uint8_t *bytes, size_t size);
/* A comment that says what one of the trace's does, and cannot end early. */
const char *code_from_comment(const char *comment);
const char *code_from_value(const struct trace_value *value); /* as the trace spells it */
const char *code_from_type(const struct trace_type *type);
const char *code_declare(const struct trace_type *type, const char *name);
/* Adds an item to a list with commas. code_take gives the text, and frees it. */
void code_list_add(struct trace_text *list, const char *item);
const char *code_take(struct trace_text *text);
/* Writes lines of code, and breaks the long ones after a comma. */
void code_write(FILE *file, unsigned indent, const char *lines);

/* ---- helpers.c: the functions of helpers.c.in ---- */

/* Has the program define it, and gives its name back. */
const char *helper(const char *name);
bool helper_exists(const char *name);
void helpers_write(FILE *file);

/* ---- names.c ---- */

/* A name has a variable for each type that it is given, and an array for each block. */
struct variable {
    char *name, *type;
    size_t width, rows; /* of a block */
    bool is_set;
    bool owns_buffer; /* it is from host_alloc, and no call may have kept it */
    struct variable *next;
};

/* What the name stands for now. */
struct variable *variable_of(const struct trace_name *name);
/* Declares it if it is new. The name stands for it only after variable_bind. */
struct variable *variable_for(const struct trace_value *binding);
void variable_bind(const struct trace_value *binding);
const struct variable *block_name(const struct trace_statement *statement);

/* ---- blocks.c ---- */

void block_export(const struct trace_statement *statement);

/* ---- expressions.c ---- */

bool type_is_pointer(const struct trace_type *type);
/* A number, handle or pointer, as a value of that type. */
const char *expression_spell(const struct trace_value *value, const struct trace_type *type);
/* The same as its own type, which is `*type` and takes trace_value_natural_size bytes. */
const char *expression_spell_alone(const struct trace_value *value, const char **type);

/* ---- inputs.c ---- */

/*
 * `bytes` is where the replay has put the value, and `all` the struct or the arguments around it.
 * They tell how long the arrays must be.
 */
const char *input_spell(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *type, const void *bytes, const void *all);
/* The initialiser of what a pointer points at, and how many elements that needs. */
const char *target_spell(const struct trace_value *pointer, const struct trace_field *field,
                         const void *bytes, const void *all, uint64_t *count);
bool target_fits_stack(const struct trace_field *field, uint64_t count);
/* Casts the address of a `field`'s target to what the call declares, where C needs that. */
const char *address_convert(const char *address, const struct trace_field *field);

/* ---- calls.c ---- */

void call_export(const struct replay_step *step);

/* Writes the schema's types and fields. */
#pragma once

#include "comgen/parse.h"
#include "declarations.h"
#include "notes.h"

/* A parameter, result or field, and the list that it is in. */
struct place {
    const char *owner, *name;
    struct type *type;
    const struct member *siblings;
    const char *holder; /* the struct, as C spells it; NULL in a call */
    const char *alias;  /* a parameter's name by its position */
    bool is_result;
};

void types_start(const struct headers *headers);
/* The designators that describe it in a struct trace_field. */
const char *field_describe(const struct place *place);
/* NULL for a root. */
struct type *interface_base(const struct type *interface);
/* Each with the interface that it names, if any. */
void guids_write(const struct member *guids);

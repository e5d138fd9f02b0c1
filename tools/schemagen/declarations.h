/* Reads the types, constants, GUIDs and rows of calls out of preprocessed C. */
#pragma once

#include "comgen/tokens.h"

enum shape {
    SHAPE_VOID,
    SHAPE_INTEGER,
    SHAPE_FLOAT,
    SHAPE_ENUM,
    SHAPE_STRUCT,
    SHAPE_UNION,
    SHAPE_POINTER,
    SHAPE_ARRAY,
    SHAPE_FUNCTION,
    SHAPE_ALIAS, /* a typedef, or without a name a const */
};

/* A field, parameter, enumerator, GUID or row. */
struct member {
    const char *name; /* NULL for an anonymous struct or union */
    struct type *type;
    const char *text;    /* a GUID's initialiser, or a row's symbol */
    const char *library; /* of a row */
    struct member *next;
};

struct type {
    enum shape shape;
    const char *name;         /* as C spells it; NULL if it has no name of its own */
    const char *pointer_name; /* of a struct: the first typedef of a pointer to it */
    bool is_const, is_unsigned, is_complete;
    unsigned bits;
    struct type *target; /* what is pointed at, held, returned or renamed */
    const char *bound;
    struct member *members;
    const char *definition; /* for types.c: its link in the output, once it is there */
};

struct declarations {
    struct member *enumerators, *macros, *guids, *rows;
};

/* `source` comes from `cc -E -dD`. */
struct declarations declarations_parse(const struct source *source);

/* By typedef, or as the name of a function. NULL if there is none. */
struct type *type_find(const char *name);
/* Without typedefs and const. */
struct type *type_resolve(struct type *type);
bool type_is_const(const struct type *type);
const char *type_spell(const struct type *type);

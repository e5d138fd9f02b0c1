/* Reads interfaces and functions out of the Direct3D headers. */
#pragma once

#include "tokens.h"

enum { NAME_SIZE = 80, MOST_PARAMETERS = 20, MOST_METHODS = 200, MOST_ANCESTORS = 12 };

struct parameter {
    char type[NAME_SIZE];
    char name[NAME_SIZE];
    char bounds[16]; /* "[4]" for an array, or "" */
    bool is_output;  /* the callee may write through it */
    bool is_pointer_output;
};

/* A function, or a method without its `This`. */
struct signature {
    char result[NAME_SIZE];
    char name[NAME_SIZE];
    char owner[NAME_SIZE]; /* of a method: the first version of the interface to have it */
    struct parameter parameters[MOST_PARAMETERS];
    size_t parameter_count;
};

struct interface {
    char lineage[MOST_ANCESTORS][NAME_SIZE]; /* its own name, then those of its bases */
    size_t lineage_count;
    struct signature methods[MOST_METHODS]; /* in vtable order, inherited ones included */
    size_t method_count;
};

struct headers {
    struct source preprocessed; /* as C sees them: one syntax for every vtable */
    struct source original;     /* only these say which interface derives from which */
};

void interface_parse(const struct headers *headers, const char *name, struct interface *parsed);
void function_parse(const struct headers *headers, const char *name, struct signature *parsed);

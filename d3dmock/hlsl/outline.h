/* What an effect declares: its variables, functions, techniques and passes. Bodies are not read. */
#pragma once

#include "base/hash.h"
#include "base/status.h"

enum symbol_kind {
    SYMBOL_SCALAR,
    SYMBOL_VECTOR,
    SYMBOL_MATRIX,
    SYMBOL_RESOURCE,
    SYMBOL_OTHER,
};

enum effect_stage { EFFECT_VERTEX, EFFECT_GEOMETRY, EFFECT_PIXEL, EFFECT_STAGE_COUNT };
enum { RESOURCE_SLOT_COUNT = 128, NO_SLOT = -1 };

/* Indices into the outline's words. */
struct word_range {
    size_t first, end;
};

struct symbol {
    const char *name, *semantic;
    enum symbol_kind kind;
    bool is_hidden; /* a function, type or static variable, which the program cannot ask for */
    unsigned element_count; /* of a resource; 1 if it is not an array */
    int slot;               /* of a resource, from register(tN) */
    struct word_range body;
    struct symbol *overload; /* another of the same name */
    struct symbol *next_reached;
    bool is_reached;
    UT_hash_handle hh;
};

struct heading {
    const char *name; /* may be NULL */
    unsigned annotation_count;
};

struct outline_pass {
    struct heading heading;
    /* The argument of SetVertexShader and so on. It is empty for a stage that is left alone. */
    struct word_range shaders[EFFECT_STAGE_COUNT];
};

struct outline_technique {
    struct heading heading;
    size_t first_pass, pass_count;
};

struct outline {
    char *text;
    const char **words;
    size_t word_count;
    struct symbol *symbols, *symbols_by_name;
    struct outline_pass *passes;
    struct outline_technique *techniques;
    size_t symbol_count, pass_count, technique_count;
    size_t bytes_reached; /* by all calls of outline_mark_reached, which bounds their time */
};

/* Reads what hlsl_preprocess wrote. Free the outline even after a failure. */
enum status outline_read(const char *lexemes, size_t size, struct outline *outline);
void outline_free(struct outline *outline);

/* Sets is_reached on just the symbols that `range` names, directly or through others. */
enum status outline_mark_reached(struct outline *outline, struct word_range range);

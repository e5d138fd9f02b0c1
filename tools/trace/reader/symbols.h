/* What words mean. */
#pragma once

#include "base/hash.h"
#include "reader/words.h"

/* A word with a meaning: one of the schema's, or a name of the trace's own. */
struct symbol {
    struct trace_name name; /* has no type until its first definition takes effect */
    uint64_t defined_at;
    const struct trace_call *call;
    const struct trace_constant *constant;
    const struct trace_guid *guid;
    UT_hash_handle hh;
    char text[];
};

/* NULL if the word has no meaning yet. */
const struct symbol *symbol_find(struct trace_reader *reader, struct word word);
/* "; did you mean ...?" among the calls if `type` is NULL, or else among what suits the type. */
const char *symbol_suggest(struct trace_reader *reader, struct word word,
                           const struct trace_type *type);
const struct trace_name *name_define(struct trace_reader *reader, struct word word,
                                     const struct trace_type *type);
void definitions_apply(struct trace_reader *reader);
void symbols_free(struct trace_reader *reader);

/* Arguments and results, which travel as 32-bit words. */
#pragma once

#include "ptx/lower/body.h"

typedef LIST(value) word_list;

/* Takes the next words of a call's results, or of a function's arguments if `words` is NULL. */
struct source {
    const word_list *words;
    u32 next;
};

u64 total_words(const declaration_list *declarations);
void add_words(struct body *body, word_list *words, value whole);
value join_words(struct body *body, const value *words, bool wide);
/* Adds the words of a register or parameter. */
void collect_name(struct body *body, word_list *words, const struct name *name);
value next_value(struct body *body, struct source *source, bool wide);
void fill_name(struct body *body, const struct name *name, struct source *source);
/* Puts them in the registers that all functions share. */
void pass_words(struct body *body, const word_list *words);

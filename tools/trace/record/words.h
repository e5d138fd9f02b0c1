/* Bytes that have no types, in which pointers and pitches are recognised by their values. */
#pragma once

#include "record/pointers.h"

enum { WORD = 4 };

/* A whole argument, or a part of a struct. */
struct word {
    const uint8_t *bytes;
    size_t size, argument;
    uint64_t number;
    bool is_whole, is_compared, is_size;
    struct trace_value *symbolic;
    struct layout *layout; /* of a pointer */
};

struct words {
    struct word *items;
    size_t count, named;
};

/* With room for the words of that many bytes. */
struct words words_allocate(size_t size);
/* Adds an argument's words, and spells those that are pointers or handles. */
void words_split(struct words *words, const uint8_t *bytes, size_t size, size_t argument);
/* Spells the words that are the pitches and sizes of those pointers. */
void pitches_place(struct words *words);
/* The same for one measure, in units of `divisor` bytes. `pointer` may be NULL. */
bool measure_place(struct words *words, const struct word *pointer, const struct measure *measure,
                   uint64_t divisor);
struct trace_value *struct_spell(const struct word *first, const struct word *end);

/* All of that. NULL if the bytes hold no pointer or handle that has a name. */
struct trace_value *pointers_spell(const uint8_t *bytes, size_t size);

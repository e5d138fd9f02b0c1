/* Pointers as a name, rows and bytes, so that they hold for other addresses and pitches. */
#pragma once

#include "record/names.h"

/* NULL if the trace has no name for it. Gives the layout of what it points into, if it has one. */
struct trace_value *address_spell(uint64_t address, struct layout **layout);
/* The same for a word that may be a pointer, a handle, or anything else. */
struct trace_value *word_spell(uint64_t word, struct layout **layout);
/* A size in bytes, as rows if it was worked out from the pitch. `layout` may be NULL. */
struct trace_value *extent_spell(const struct layout *layout, uint64_t size);
/* The layout whose rows `size` bytes from `address` cover, or NULL. */
const struct layout *layout_spanned(uint64_t address, uint64_t size);
/* Creates one if there is none. */
struct layout *layout_of_region(const struct region *region);
struct layout *layout_of_part(const struct resource *resource, uint32_t index, struct owner owner);
void layout_name(struct layout *layout, const char *prefix, unsigned number);
struct trace_value *measure_bind(struct measure *measure, const struct trace_type *type,
                                 uint64_t value);

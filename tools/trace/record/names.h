/* Names for what calls give. Those of dead things are reused, so a long trace has few. */
#pragma once

#include "base/hash.h"
#include "gpu/region.h"
#include "record/state.h"

/* A number that a call gave the program, and that another run may give otherwise. */
struct measure {
    struct trace_name name; /* has no type until the trace has named it */
    char text[NAME_ROOM];
    uint64_t value;
};

struct layout {
    struct measure pitch, slice, size;
    uint64_t row_bytes, rows;
};

/* A handle, object, region or symbol that has a name; or only the layout of one. */
struct entry {
    uint64_t key;
    struct owner {
        enum { OWNER_HANDLE, OWNER_OBJECT, OWNER_REGION, OWNER_LASTING } kind;
        uint64_t key, id;
    } owner; /* while that lives, the name is not given to another */
    struct trace_name name;
    char text[NAME_ROOM];
    unsigned number;
    struct layout layout;
    struct shared *shared;
    struct entry *younger;
    UT_hash_handle hh;
};

/* NULL if it has no name. An entry of something that has died is kept for a while. */
struct entry *entry_find(uint64_t key);
struct entry *entry_create(uint64_t key, struct owner owner, const char *stem,
                           const struct trace_type *type);
const char *stem_from_type(const struct trace_type *type);
struct owner owner_from_region(const struct region *region);
struct owner owner_from_object(const void *pointer);
bool owner_is_alive(struct owner owner);
void names_forget(void);

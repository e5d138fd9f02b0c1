/* One map of a resource, from the map to the unmap. It lasts while a pointer or array names it. */
#pragma once

#include "gpu/clock.h"
#include "resource/resource.h"

/* Numbered as every generation of the API numbers its map flags. */
enum map_access { MAP_READ_WRITE, MAP_READ_ONLY, MAP_WRITE_DISCARD };

/* Which bytes of the resource one piece of work touched, kept while a race is possible. */
struct footprint {
    struct tick tick;
    const struct site *site;
    size_t begin, end;
    uint64_t *touched, *written;
    struct footprint *next;
};

struct mapping {
    unsigned references;
    enum map_access access;
    struct tick mapped, unmapped; /* the second time is 0 until the unmap */
    struct clock before_unmap;
    const struct site *registered_at, *mapped_at, *unmapped_at;
    bool pitch_was_asked, is_settled;
    uint8_t *original; /* the resource's bytes from before a write broke a ReadOnly promise */
    struct footprint *footprints; /* newest first */
};

struct mapping *mapping_retain(struct mapping *mapping);
void mapping_release(struct mapping *mapping);

/* The resource's subject, with this map's own calls. */
struct subject mapping_subject(const struct mapping *mapping, const struct resource *resource);

struct footprint *footprint_create(const struct resource *resource);
/* Reports a race with an earlier footprint that `clock` does not cover, and takes this one. */
void mapping_add_footprint(struct mapping *mapping, const struct resource *resource,
                           struct footprint *footprint, const struct clock *clock);

/* Reports work, already run or about to be, that the unmap does not wait for. */
void mapping_check_before_unmap(const struct mapping *mapping, const struct resource *resource,
                                struct tick tick, const struct site *site);

/*
 * Checks one piece of work against the rules of the memory that it uses. Copies, kernels and
 * stand-in kernels all open a use for each region, describe their accesses, and close it.
 */
#pragma once

#include "gpu/queue.h"
#include "gpu/region.h"
#include "ptx/ptx.h"

#include <pthread.h>

/* The first access of a kind that broke a rule. */
struct offence {
    bool is_noted;
    enum access access;
    uint64_t offset;
    struct ptx_place place;
};

enum offence_kind {
    OFFENCE_ANY_ACCESS,
    OFFENCE_READ_ONLY,
    OFFENCE_DISCARDED,
    OFFENCE_SURFACE_STORE,
    OFFENCE_KIND_COUNT
};

struct use {
    const struct work *work;
    const char *kernel; /* NULL for a copy or fill */
    struct region *region;
    struct mapping *mapping;
    uint8_t *bytes;
    uint64_t size;
    uint64_t origin;            /* where spans count from; a texture may start inside its region */
    struct texture_watch watch; /* which accesses use_observe needs */

    bool is_stale, lacks_surface_flag, tracks_discard, tracks_pitch, is_fill;
    size_t padding_tail; /* where, in a row, the last texel of padding that packed rows reach is */
    struct footprint *footprint;
    pthread_mutex_t mutex;
    struct offence offences[OFFENCE_KIND_COUNT];
    /* Apart, so that workers do not share cache lines. */
    struct use_worker {
        _Alignas(64) uint64_t begin, end;
        bool touched_padding, has_read;
        bool has_noted[OFFENCE_KIND_COUNT];
    } workers[PTX_MAX_WORKERS];
};

/* `region` must be alive. The use must not move until it is closed. */
enum status use_open(struct use *use, const struct work *work, const char *kernel,
                     struct region *region);
/* Declares that stores go through a surface. */
void use_as_surface(struct use *use);

typedef void touch_locator(const struct ptx_touch *touch, uint64_t offset, struct ptx_place *place);

/* Before each watched access. `locate` names a kernel's thread, and is NULL for other work. */
void use_observe(struct use *use, const struct ptx_touch *touch, touch_locator *locate);
/* The same for the rows of a copy or fill. */
void use_observe_rows(struct use *use, enum access access, uint64_t offset, size_t width,
                      size_t pitch, size_t count);

/* Reports what it saw. */
void use_close(struct use *use);

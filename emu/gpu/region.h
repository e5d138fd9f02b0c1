/*
 * Whatever a device pointer or an array handle can name. An array's handle is a device address
 * too, so that one used as a pointer is recognised.
 */
#pragma once

#include "gpu/mapping.h"
#include "gpu/object.h"
#include "gpu/space.h"

enum region_kind {
    REGION_DEVICE,
    REGION_VARIABLE,
    REGION_WINDOW, /* a mapped subresource, as a pointer */
    REGION_PINNED,
    REGION_REGISTERED,
    REGION_MANAGED,
    REGION_ARRAY,
    REGION_MIPMAP,
};

/* Numbered as both APIs number them. */
enum array_flag { ARRAY_LAYERED = 1, ARRAY_SURFACE = 2, ARRAY_CUBE = 4, ARRAY_GATHER = 8 };

/* As CUDA reports it: an unused dimension is 0, and `depth` counts layers where there are any. */
struct array_shape {
    const struct format *format;
    size_t width, height, depth;
    unsigned flags;
};

struct region {
    struct gpu_object object; /* has no handle; a context lists only those that the program frees */
    struct extent extent;     /* with a margin on each side, where an overrun is attributed to it */
    enum region_kind kind;
    bool is_dead, is_borrowed; /* borrowed: from a mapped resource */
    bool is_read_only;         /* registered so */
    uint64_t address, size;
    uint64_t id;
    uint64_t row_bytes; /* of pitched memory */
    unsigned flags;     /* given when host or managed memory was allocated */

    /* Linear memory of its own. Registered memory only points at the program's. */
    struct storage storage;

    /* Or `layer_count` subresources of a resource, one a layer, from `index`. */
    struct resource *resource;
    uint32_t index, layer_count;
    struct array_shape shape;
    struct mapping *mapping; /* use region_mapping */
    struct region *parent;   /* of a mipmap's level */
    struct region **levels;  /* of a mipmap, each made when first asked for */
};

/* Gives a region of `size` new device addresses. The caller says what lies behind them. */
enum status region_create(enum region_kind kind, enum space_kind space, uint64_t size,
                          struct region **created);
/* Gives a region at the host's own addresses. `margin` bytes after it must be ours. */
enum status region_create_at(enum region_kind kind, void *bytes, uint64_t size, uint64_t margin,
                             struct region **created);
/* Lets go of what lies behind it. Its addresses are remembered for a while. */
void region_bury(struct region *region);

/* The region, dead or alive, whose addresses or margins hold `address`. */
struct region *region_near(uint64_t address);

static inline bool region_is_linear(const struct region *region)
{
    return region->kind < REGION_ARRAY;
}

static inline bool region_is_on_host(const struct region *region)
{
    return region->kind >= REGION_PINNED && region->kind <= REGION_MANAGED;
}

static inline struct mapping *region_mapping(const struct region *region)
{
    return region->parent ? region->parent->mapping : region->mapping;
}

/* Its first byte, and for linear memory how many there are. */
enum status region_bytes(struct region *region, uint8_t **bytes, uint64_t *size);
struct subject region_subject(const struct region *region);

/* Reports the use of a dead region, or of an array as a pointer, and sets the reason. */
void region_report_misuse(const struct region *region, const struct site *site, const char *user);

void region_report_host_access(uintptr_t address, const struct site *site);

/* A living region of linear memory that holds `address`, for a call; or an error that says why. */
enum status region_find_linear(uint64_t address, struct region **found);

/*
 * What the generator's parts share. It follows enough state to make calls that fail, but none whose
 * outcome is undefined: no stale handles, races, or reads of what was never written.
 *
 * The order in which C evaluates arguments is open, so a call takes at most one that rolls dice.
 */
#pragma once

#include "base/util.h"

#include <stdio.h>

enum {
    RESOURCES = 6,
    PLACES = RESOURCES + 3, /* first each resource's, then CUDA's own allocations */
    STREAMS = 4,            /* in each context; the first is the default one */
    CONTEXTS = 2,
    NOISE_OFFSETS = 251, /* `noise` repeats after this many bytes */
};

enum shape { SHAPE_BUFFER, SHAPE_2D, SHAPE_3D, SHAPE_CUBE, SHAPE_LAYERS, SHAPE_COUNT };
enum access { ACCESS_ANY, ACCESS_READ_ONLY, ACCESS_WRITE_DISCARD };

struct texel_format {
    const char *name;
    unsigned bytes;
};

struct extent {
    unsigned row_bytes, rows, depth;
};

/* Named rN in the trace, and its handle hN. */
struct resource {
    bool is_alive;
    enum shape shape;
    const struct texel_format *format;
    unsigned width, height, depth, levels, layers;

    bool is_registered, is_legacy, is_array, has_surfaces, is_mapped;
    unsigned context;
    enum access access;
};

/* Device memory that CUDA may use now. Named pN or aN, with pitchN. */
struct place {
    bool is_usable, is_array, is_read_only, has_surfaces;
    unsigned context, texel_bytes;
    struct extent extent;
};

extern struct model {
    FILE *file;
    uint64_t dice, calls;
    unsigned version; /* of Direct3D */
    unsigned context;
    bool default_stream_is_busy;
    unsigned chosen; /* the resource of this step */
    struct resource resources[RESOURCES];
    struct place places[PLACES];
} model;

struct action {
    unsigned weight;
    void (*run)(void);
};

unsigned roll(unsigned sides);
unsigned roll_between(unsigned least, unsigned most);
bool one_in(unsigned chances);
#define PICK(...) \
    pick_from((const char *const[]){__VA_ARGS__}, ARRAY_SIZE(((const char *const[]){__VA_ARGS__})))
const char *pick_from(const char *const *words, size_t count);

/* Writes a line. In it, @ stands for the Direct3D version, and ^ for the cast that lets either
 * library take a handle. */
void emit(const char *format, ...) PRINTF_LIKE(1);
/* Lasts for a few dozen more calls. */
const char *phrase(const char *format, ...) PRINTF_LIKE(1);
void actions_run_one(const struct action *actions, size_t count);

/*
 * What the generator's parts share. It follows enough state to make calls that fail, but none whose
 * outcome is undefined: no stale handles, races, or reads of what was never written.
 *
 * The order in which C evaluates arguments is open, so a call takes at most one that rolls dice.
 */
#pragma once

#include "generate/generate.h"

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
    struct resource resources[RESOURCES];
    struct place places[PLACES];
} model;

struct action {
    unsigned weight;
    void (*run)(void);
};

/* ---- generate.c ---- */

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

/* ---- resources.c ---- */

void direct3d_open(void);
unsigned resource_parts(const struct resource *resource);
struct extent resource_extent(const struct resource *resource, unsigned part);
const char *resource_interface(const struct resource *resource);
void resource_create(unsigned index);
/* UpdateSubresource, up to its first comma. */
const char *resource_updater(void);
void resource_fill(unsigned index, unsigned part);
void resource_read_back(unsigned index, unsigned part);
void resource_release(unsigned index);
/* Direct3D 9 only. `output` and `area` are the lock's own arguments. */
void resource_lock(unsigned index, unsigned part, const char *output, const char *area,
                   const char *flags);
void resource_unlock(unsigned index, unsigned part);

/* ---- direct3d.c, interop.c ---- */

void direct3d_step(void);
void interop_step(void);
/* Unmaps and unregisters it, in its own context. */
void resource_retire(unsigned index);

/* ---- streams.c ---- */

/* "cuda" or "cu", for the calls that the two libraries spell alike. */
const char *library_pick(void);
void cuda_open(void);
void context_enter(unsigned context);
/* A stream of the current context, with nothing running beside it. Settle it after the call. */
const char *stream_pick(void);
void stream_settle(const char *stream);
void streams_step(void);

/* ---- places.c ---- */

void kernels_load(void);
void place_fill(unsigned index);
void places_step(void);

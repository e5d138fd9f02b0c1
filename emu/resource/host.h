/*
 * The program's own memory, as calls reach it. Whoever works out the extent says so here, so that
 * a recording holds exactly those bytes, and a replay can keep a trace to its own.
 */
#pragma once

#include "resource/box.h"

enum host_use {
    HOST_READ,
    HOST_WRITTEN,
    HOST_KEPT,      /* used after the call has returned */
    HOST_MEASURED,  /* read so far, in the search for its end */
    HOST_PARAMETER, /* one of a kernel's */
};

struct host_rows {
    const void *given; /* the pointer in the call, from which `rows` may be offset */
    struct rows rows;
    struct byte_box extent;
};

/* What the recorder is told. */
struct host_watcher {
    void (*used)(enum host_use use, const struct host_rows *rows);
    void (*locked)(struct resource *resource, uint32_t index, const struct host_rows *rows,
                   enum access access);
    void (*unlocking)(struct resource *resource, uint32_t index);
    /* The program has touched a finished lock's bytes, or a device address. */
    void (*trespassed)(uintptr_t address);
    /* The program has supplied a file that a shader includes. */
    void (*included)(const char *name, const void *bytes, size_t size);
};

extern const struct host_watcher *host_watcher;
/* Set while a trace is replayed; see cuemu_confine. */
extern bool (*host_permits)(const void *bytes, size_t size, bool is_kept);

/* A replay makes one call at a time, so a wait for another thread's call would never end. */
static inline bool host_is_replaying(void)
{
    return host_permits != NULL;
}

/* Call it when the call has passed its own checks, and before it touches the bytes. */
enum status host_admit(enum host_use use, const struct host_rows *rows);
enum status host_admit_bytes(enum host_use use, const void *bytes, size_t size);

/* From the first byte to the end of the last row; UINT64_MAX if that overflows. */
uint64_t host_rows_span(const struct host_rows *rows);

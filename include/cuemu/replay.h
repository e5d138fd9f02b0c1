/* Controls for a program that replays a trace, as `cuemu replay` does. Tests have no use for them.
 */
#ifndef CUEMU_REPLAY_H
#define CUEMU_REPLAY_H

#include "cuemu.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Until it is called with NULL, this thread's calls are reported as made at that line. */
void cuemu_set_location(const char *file, uint64_t line);

/* Has each new finding passed to `watch`, which must make no calls. `line` is 0 if it has none. */
void cuemu_watch_findings(void (*watch)(const struct cuemu_finding *finding, uint64_t line));

/* cuemu_set_options for the options that shape a run. It refuses the rest, which name files. */
bool cuemu_set_trace_options(const char *text);

/*
 * Until it is called with NULL, a call fails unless `permits` allows the host memory whose size
 * only cuemu can work out: the ends of copies, a resource's data, and a kernel's arguments. Memory
 * that `is_kept` is used after the call. Objects that the program implements are refused.
 */
void cuemu_confine(bool (*permits)(const void *bytes, size_t size, bool is_kept));

enum cuemu_memory {
    CUEMU_MEMORY_FOREIGN,
    CUEMU_MEMORY_LENT,   /* a lockable resource's, pinned or managed */
    CUEMU_MEMORY_DEVICE, /* reported as the access that would crash the program */
};

/* What the host would reach if it touched these bytes. */
enum cuemu_memory cuemu_reach_memory(const void *bytes, size_t size);

/* The newest interface that a COM pointer answers for; NULL if it is no living object's. */
const char *cuemu_interface_name(const void *object);

enum cuemu_numbers { CUEMU_OTHER, CUEMU_NORMALIZED, CUEMU_UNSIGNED, CUEMU_SIGNED, CUEMU_FLOATING };

/* What it takes to make a resource's like in another graphics API. */
struct cuemu_shape {
    unsigned dimensions; /* 0 for a buffer */
    unsigned levels, layers, samples;
    bool is_cube;
    unsigned channels, channel_bits;
    enum cuemu_numbers numbers; /* signed ones include SNORM */
};

bool cuemu_query_shape(const void *resource, struct cuemu_shape *shape);
/* The reverse of cuemu_read_subresource. */
bool cuemu_write_subresource(const void *resource, unsigned index, const void *bytes, size_t size);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif

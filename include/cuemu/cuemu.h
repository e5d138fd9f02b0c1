/*
 * Test controls for cuemu. Production code does not include this.
 *
 * A function that returns false, or NULL, leaves its cause in cuemu_last_reason().
 */
#ifndef CUEMU_CUEMU_H
#define CUEMU_CUEMU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* ---- Options and reasons ---- */

/* Applies "key=value:key=value" over the options in force, as CUEMU_OPTIONS does. */
bool cuemu_set_options(const char *text);

/* Why this thread's latest failing CUDA, Direct3D or cuemu call failed; "" if none has. */
const char *cuemu_last_reason(void);

/* ---- Findings ---- */

struct cuemu_finding {
    const char *id; /* such as "use-after-unmap" */
    bool is_error;
    bool is_expected;
    uint64_t count; /* how often it recurred */
    char message[640];
};

/* Later findings with this id are not printed and are no errors; at least one must occur. */
bool cuemu_expect_finding(const char *id);

/* Both run queued work first. NULL counts every id. Repeats count once. */
size_t cuemu_finding_count(const char *id);
bool cuemu_get_finding(size_t index, struct cuemu_finding *finding);

/*
 * Ends a test. False if there was an error that was not expected, a leaked registration, an
 * expected finding that did not occur, or anything that gives exit status 2, such as a trace that
 * could not be written. Forgets all of these either way.
 */
bool cuemu_verify(void);

/* Reports and counts what is still alive, registered or mapped, as the end of the process does. */
size_t cuemu_check_leaks(void);

/*
 * Ends every CUDA context, forgets findings, faults and leaks, and returns to the options that the
 * environment gave. Direct3D objects that the program holds stay valid.
 */
void cuemu_reset(void);

struct cuemu_rule {
    const char *id;
    bool is_error;
    const char *text, *fix, *wrong_example, *right_example;
};

/* The checks, from index 0. False past the last. */
bool cuemu_get_rule(size_t index, struct cuemu_rule *rule);
bool cuemu_find_rule(const char *id, struct cuemu_rule *rule);

/* ---- Resources ---- */

/* `resource` is any COM pointer to a buffer, texture, surface or volume, or a graphics handle. */
struct cuemu_resource_state {
    unsigned references; /* as AddRef and Release count them */
    unsigned registrations;
    bool is_mapped, is_locked;
    unsigned levels, layers; /* a subresource is level + layer * levels */
    const char *format;      /* NULL for a buffer */
};

bool cuemu_query_resource(const void *resource, struct cuemu_resource_state *state);

struct cuemu_subresource {
    unsigned width, height, depth; /* a buffer is one row */
    size_t row_bytes, pitch;
    size_t size;   /* without padding */
    uint64_t hash; /* XXH3 of those bytes */
};

/*
 * These see a subresource as Direct3D would after the last unmap, whatever its pool or usage. A
 * Direct3D 9 level or face is subresource 0 of itself.
 */
bool cuemu_query_subresource(const void *resource, unsigned index, struct cuemu_subresource *info);
/* Writes rows with no padding. `size` must be the subresource's. */
bool cuemu_read_subresource(const void *resource, unsigned index, void *bytes, size_t size);
bool cuemu_save_png(const void *resource, unsigned index, const char *path);
/* Whether no channel differs from the reference by more than `tolerance` steps of 1/255. */
bool cuemu_matches_png(const void *resource, unsigned index, const char *path, unsigned tolerance);

/* ---- C functions as kernels ---- */

/* Queues `kernel`, on a copy of `data`, in a cudaStream_t or CUstream; NULL is the default one. */
bool cuemu_launch(void (*kernel)(void *data), const void *data, size_t size, void *stream);

enum cuemu_access { CUEMU_READ = 1, CUEMU_WRITE = 2, CUEMU_READ_WRITE = 3 };

/*
 * Inside such a kernel: checks an access to device memory, and gives its bytes until the return.
 * NULL if the access is refused or memory runs out.
 */
void *cuemu_device_bytes(const void *device_pointer, size_t size, enum cuemu_access access);

/* ---- Faults ---- */

/*
 * Makes the `nth` call from now of a function ("cudaMalloc") or a method
 * ("ID3D11Device::CreateBuffer") return `code`, and do nothing else. 0 means out of memory.
 */
bool cuemu_fail_call(const char *name, uint64_t nth, int32_t code);

/* Makes the `nth` launch from now fail as it runs, which a later call reports. */
void cuemu_fail_launch(uint64_t nth);

/* Loses a Direct3D 9 device, or removes a Direct3D 10 or 11 one. */
bool cuemu_lose_device(const void *device);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif

/*
 * Looks at a run, as `cuemu view` does. Unlike the test controls, these run no queued work, report
 * nothing and are not recorded. The functions that they call must make no CUDA or Direct3D calls.
 */
#ifndef CUEMU_INSPECT_H
#define CUEMU_INSPECT_H

#include "cuemu.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A living Direct3D device or resource. */
struct cuemu_object {
    uint64_t id; /* counts up from 1, and is never given twice */
    const char *description, *debug_name;
    unsigned references, cuda_references; /* the first includes the second */
    bool is_device, is_lost;
    bool is_back_buffer, is_registered, is_mapped, is_locked;
    size_t subresource_count;
    unsigned width, height; /* these four are of subresource 0, and 0 for a buffer */
    size_t row_bytes, pitch;
    void *resource; /* for cuemu_sample_object */
};

/* Oldest first. What `visit` is given lasts until it returns. */
void cuemu_visit_objects(void (*visit)(const struct cuemu_object *object, void *data), void *data);
/* Of the object that a COM pointer names, or whose level or face it is. 0 if there is none. */
uint64_t cuemu_object_id(const void *pointer);

struct cuemu_sample {
    unsigned width, height;
    uint8_t *rgba;
};

/*
 * During a visit: fills `sample`, which comes with its room and its largest size, with evenly
 * spread texels of a resource's subresource 0, or of the padding after its rows. Padding that is
 * zero is transparent, and all else opaque. A buffer is folded into rows.
 */
void cuemu_sample_object(const struct cuemu_object *object, bool is_padding,
                         struct cuemu_sample *sample);

/*
 * Has `watch` called, maybe on another thread, when work is queued and again when it is over. Each
 * piece of `work` has a greater number than the last. `stream` is a handle, cudaStreamLegacy or
 * cudaStreamPerThread. NULL ends this.
 */
void cuemu_watch_work(void (*watch)(uint64_t work, uint64_t stream, bool is_over));

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif

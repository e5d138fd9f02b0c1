/* Streams, and the rules that order their work. */
#pragma once

#include "gpu/context.h"

/* Both APIs spell these handles so. A per-thread front end turns the first into the last. */
enum { STREAM_DEFAULT, STREAM_LEGACY, STREAM_PER_THREAD };

struct stream {
    struct gpu_object object;
    uint32_t lane;
    bool is_non_blocking;
    int priority;
    const void *thread; /* the owner of a per-thread default stream */
    struct stream *next_of_thread;
};

enum status stream_create(bool is_non_blocking, int priority, uint64_t *key);
enum status stream_destroy(uint64_t key);
/* A default stream, or any context's. */
enum status stream_find(uint64_t key, struct stream **stream);
/* The same, but it must be the current context's. */
enum status stream_find_own(uint64_t key, struct stream **stream);

enum status stream_synchronize(uint64_t key);
enum status stream_query(uint64_t key);

/* Calls `function(status, data)` in stream order, on another thread. `data` is copied. */
typedef void stream_callback(enum status status, const void *data);
enum status stream_add_callback(uint64_t key, stream_callback *function, const void *data,
                                size_t size);

/* For the rest of this room. */
const struct clock *stream_clock(const struct stream *stream);
void stream_follow(struct stream *stream, const struct clock *clock);
/* Takes the stream's next turn, under the default-stream rules. */
struct tick stream_step(struct stream *stream);
/* Takes a turn for the work, and gives it to the queue. */
void stream_submit(struct stream *stream, struct work *work, const struct work_class *class);

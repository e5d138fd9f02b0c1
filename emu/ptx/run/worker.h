/* A launch in progress, and the state of each host thread that works on it. */
#pragma once

#include "ptx/run/batch.h"
#include "ptx/run/buffer.h"

#include <stdatomic.h>

enum { MAX_BLOCK_THREADS = 1024, MAX_BATCHES = MAX_BLOCK_THREADS / LANES };
enum { CACHED_REGIONS = 16, REGION_HINTS = 64, CACHED_TEXTURES = 8 };

/* Each lane's distance from a tile's corner: in threads, and as whole blocks and the rest. */
struct axis_pattern {
    _Alignas(VECTOR_ALIGNMENT) u32 steps[LANES], blocks[LANES], threads[LANES];
};

/*
 * Work is handed out in items. An item is a block, or, where threads cannot tell, a tile of
 * neighbouring threads that may cross blocks: long rows keep accesses contiguous and `y` uniform.
 */
struct tiling {
    bool uses_tiles;
    u64 item_count;
    u64 width, height, tiles_across, tiles_down; /* the first two in threads */
    u32 columns, rows;
    struct axis_pattern patterns[2];
};

/* The code that is compiled once for each kind of CPU. */
struct variant {
    const char *name;
    void (*run_batch)(struct batch *batch);
    /* Sets the thread and block registers of one axis, for a tile whose corner is given. */
    void (*place_tile)(struct batch *batch, u32 axis, const struct axis_pattern *pattern,
                       u32 block_size, u32 block, u32 thread);
};

struct run {
    const struct ptx_kernel *kernel;
    const struct ptx_launch *launch;
    const struct ptx_machine *machine;
    const struct variant *variant;
    u32 block_threads, shared_bytes;
    unsigned worker_count;
    bool has_helpers;
    u64 start_time;
    struct tiling tiling;
    _Alignas(VECTOR_ALIGNMENT) _Atomic u64 next_item;
    _Alignas(VECTOR_ALIGNMENT) _Atomic u64 first_failed_item;
};

/* Memory that one look-up found: a region, a state space or a row of a surface. */
struct window {
    struct ptx_region region;
    u64 watch_offset; /* of its first byte, as the watcher counts */
    enum space space;
};

struct barrier {
    u32 expected; /* threads, or 0 for the whole block */
    u32 arrived;  /* in whole warps */
    u32 waiting, votes;
    u32 last_waiting, last_votes; /* when it last opened */
};

struct worker {
    struct run *run; /* NULL unless it has joined the launch in progress */
    unsigned number;
    u64 item;
    struct {
        u64 corner[3]; /* in threads */
        u32 extent[3];
    } tile;
    enum status status;
    char reason[REASON_SIZE];

    struct batch *batches[MAX_BATCHES];
    u32 batch_count, alive_threads;
    struct barrier barriers[BARRIER_IDS];
    uint8_t *shared;
    size_t shared_capacity;

    struct window found_window;
    struct ptx_region heap_region; /* empty until it is needed */
    struct window *shared_windows; /* one for each variable, then the dynamic memory */
    size_t shared_windows_capacity;
    struct window regions[CACHED_REGIONS];
    uint8_t region_hints[REGION_HINTS]; /* by pc */
    u32 region_count;
    struct {
        u64 handle;
        bool is_surface;
        const struct texture *texture;
    } textures[CACHED_TEXTURES];
    u32 texture_count;

    struct buffer output;
    size_t printed;
    u64 first_lost_item; /* the first whose output did not fit, or UINT64_MAX */
};

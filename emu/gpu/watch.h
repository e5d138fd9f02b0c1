/* What the recorder is told about work, beyond what resource/host.h tells it. */
#pragma once

#include "resource/resource.h"

struct ptx_kernel;
struct work;

struct work_watcher {
    void (*launched)(const struct ptx_kernel *kernel); /* NULL for a stand-in */
    /* Around each use of pinned or managed memory. A kernel's workers take turns to call them. */
    void (*starts)(uint64_t address, uint64_t size, bool is_kernel);
    void (*has_written)(const struct work *work, uint64_t address, uint64_t size);

    void (*stand_in_queued)(const struct work *work);
    /* `bytes` is NULL if the access was refused. */
    void (*stand_in_accesses)(uint64_t address, size_t size, enum access access, const void *bytes);
    void (*stand_in_returned)(const struct work *work);
};

/* NULL unless there is a recording. */
extern const struct work_watcher *work_watcher;

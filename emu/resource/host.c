#include "resource/host.h"

const struct host_watcher *host_watcher;
bool (*host_permits)(const void *bytes, size_t size, bool is_kept);

uint64_t host_rows_span(const struct host_rows *rows)
{
    const struct byte_box *extent = &rows->extent;
    uint64_t down, deep, span;

    if (!extent->width || !extent->height || !extent->depth)
        return 0;
    if (__builtin_mul_overflow(extent->height - 1, rows->rows.pitch, &down) ||
        __builtin_mul_overflow(extent->depth - 1, rows->rows.slice_pitch, &deep) ||
        __builtin_add_overflow(down, deep, &span) ||
        __builtin_add_overflow(span, extent->width, &span))
        return UINT64_MAX;
    return span;
}

enum status host_admit(enum host_use use, const struct host_rows *rows)
{
    if (host_permits && !host_permits(rows->rows.first, host_rows_span(rows), use == HOST_KEPT))
        return fail(STATUS_INVALID_VALUE, "the host memory is not the trace's own");
    if (host_watcher)
        host_watcher->used(use, rows);
    return STATUS_OK;
}

enum status host_admit_bytes(enum host_use use, const void *bytes, size_t size)
{
    return host_admit(use, &(struct host_rows){bytes,
                                               {(uint8_t *)bytes, size, size},
                                               {.width = size, .height = 1, .depth = 1}});
}

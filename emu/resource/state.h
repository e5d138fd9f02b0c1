/* A buffer or texture: its shape, its bytes, and who is using it. It belongs to neither API. */
#pragma once

#include "base/registry.h"
#include "report/subject.h"
#include "resource/adapter.h"
#include "resource/format.h"
#include "resource/storage.h"

enum resource_kind { RESOURCE_BUFFER, RESOURCE_1D, RESOURCE_2D, RESOURCE_3D };

/* Only video memory is padded to 256-byte rows, and only it counts against the budget. */
enum residence {
    RESIDENCE_VIDEO,
    RESIDENCE_MANAGED,
    RESIDENCE_SYSTEM,
    RESIDENCE_SCRATCH,
    RESIDENCE_STAGING,
};

enum resource_flag {
    RESOURCE_CUBE = 1 << 0,
    RESOURCE_LOCKABLE = 1 << 1, /* the program may be given the address of its bytes */
    RESOURCE_SHARED = 1 << 2,
    RESOURCE_BACK_BUFFER = 1 << 3,
    RESOURCE_DEPTH_STENCIL = 1 << 4,
    RESOURCE_VERTEX_BUFFER = 1 << 5,
};

enum access { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_READ_WRITE = 3 };

/* A zero height, depth, layer or sample count means one. Zero levels means a full chain. */
struct resource_desc {
    const char *type_name; /* for reports, such as "ID3D10Texture2D"; it must last */
    enum resource_kind kind;
    const struct format *format; /* NULL for a buffer */
    uint64_t width;              /* in bytes for a buffer */
    uint32_t height, depth, layers, levels, samples;
    enum residence residence;
    unsigned flags;
};

struct subresource {
    uint32_t width, height, depth; /* in stored texels: each sample is one */
    uint32_t rows;                 /* of blocks, in one slice */
    size_t row_bytes, pitch, slice_pitch, size, offset;
    unsigned lock_count;
    const struct site *drawn_by;     /* set while a draw's result is missing from the bytes */
    const struct site *discarded_by; /* set while a WriteDiscard map's promise is outstanding */
    uint64_t *written;               /* see content.h */
    bool written_is_current;
};

struct registration;

struct resource {
    struct resource_desc desc; /* with no zero counts */
    struct subject subject;
    struct adapter *adapter;
    uint64_t charged_bytes;
    unsigned references;
    uint32_t samples_across, samples_down;
    struct storage storage;
    struct guard *guard;
    struct handle shared_handle; /* see sharing.h */
    bool has_shared_handle;
    unsigned lock_count;

    /* CUDA's side. `settle` is set while work before an unmap may still be queued. */
    struct registration *registrations;
    unsigned registration_count, brief_registrations;
    bool is_mapped;
    void (*settle)(struct resource *resource);

    uint32_t subresource_count;
    struct subresource subresources[]; /* at level + layer * levels */
};

static inline uint32_t resource_index(const struct resource *resource, uint32_t layer,
                                      uint32_t level)
{
    return level + layer * resource->desc.levels;
}

static inline size_t subresource_packed_size(const struct subresource *part)
{
    return part->row_bytes * part->rows * part->depth;
}

#include "gpu/window.h"

#include "base/options.h"
#include "gpu/array.h"

/* The first map keeps slot 0 for good, and later maps take turns in the others. */
enum { RING_SIZE = 4 };

struct window_ring {
    uint32_t key;
    unsigned current;
    struct region *slots[RING_SIZE];
    UT_hash_handle hh;
};

static enum status window_create(const struct window_request *request, struct region **created)
{
    struct resource *resource = request->resource;
    const struct resource_desc *desc = &resource->desc;
    unsigned flags = request->array_flags;

    if (request->form == WINDOW_ARRAY)
        return array_region_create(REGION_ARRAY, resource, request->index, 1, flags, created);
    if (request->form == WINDOW_MIPMAP) {
        const bool is_cube = desc->flags & RESOURCE_CUBE;

        if (desc->layers > 1)
            flags &= ~(unsigned)ARRAY_GATHER;
        flags |=
            (is_cube ? ARRAY_CUBE : 0) | (desc->layers > (is_cube ? 6 : 1) ? ARRAY_LAYERED : 0);
        return array_region_create(REGION_MIPMAP, resource, 0, desc->layers, flags, created);
    }
    TRY(region_create(REGION_WINDOW, request->form == WINDOW_POINTER ? SPACE_WIDE : SPACE_32_BIT,
                      resource->subresources[request->index].size, created));
    resource_retain(resource);
    (*created)->resource = resource;
    (*created)->index = request->index;
    (*created)->layer_count = 1;
    return STATUS_OK;
}

static enum status ring_find(struct windows *windows, const struct window_request *request,
                             struct window_ring **found)
{
    const uint32_t key = request->index << 2 | request->form;
    struct window_ring *ring;

    HASH_FIND(hh, windows->rings, &key, sizeof key, ring);
    if (!ring) {
        if (!(ring = calloc(1, sizeof *ring)))
            return fail_no_memory();
        ring->key = key;
        HASH_ADD(hh, windows->rings, key, sizeof key, ring);
        if (!HASH_ADDED(ring)) {
            free(ring);
            return fail_no_memory();
        }
    }
    *found = ring;
    return STATUS_OK;
}

/* A seed gives each map a new address, and may have changed the size. */
static bool window_is_reusable(const struct region *window)
{
    return window && !options.seed &&
           (!region_is_linear(window) ||
            window->size == window->resource->subresources[window->index].size);
}

enum status windows_open(struct windows *windows, const struct window_request *request,
                         uint64_t *address)
{
    struct window_ring *ring = NULL;

    TRY(ring_find(windows, request, &ring));
    struct region *window = ring->slots[ring->current];
    if (!window || window->mapping != request->mapping) {
        const unsigned next = window ? ring->current % (RING_SIZE - 1) + 1 : 0;

        window = ring->slots[next];
        if (!window_is_reusable(window)) {
            TRY(window_create(request, &window));
            region_bury(ring->slots[next]);
        }
        mapping_release(window->mapping);
        window->mapping = mapping_retain(request->mapping);
        window->is_borrowed = true;
        window->object.context = request->context;
        ring->slots[next] = window;
        ring->current = next;
    }
    *address = window->address;
    return STATUS_OK;
}

void windows_free(struct windows *windows)
{
    struct window_ring *ring = windows->rings;

    HASH_CLEAR(hh, windows->rings);
    while (ring) {
        struct window_ring *next = ring->hh.next;

        for (size_t slot = 0; slot < RING_SIZE; slot++)
            region_bury(ring->slots[slot]);
        free(ring);
        ring = next;
    }
}

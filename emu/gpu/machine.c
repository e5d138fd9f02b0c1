#include "gpu/machine.h"

#include "gpu/memory.h"
#include "gpu/phrase.h"
#include "gpu/stray.h"
#include "gpu/watch.h"
#include "report/finding.h"

#include <inttypes.h>
#include <stdio.h>

/* A region or a texture that the kernel has reached. A texture has a use of its own. */
struct opened {
    struct use use;
    uint64_t key; /* the region's id, or the texture's handle */
    bool has_use;
    struct texture texture;
    uint8_t *padded; /* a copy of the memory, as long as the texture says that it is */
    UT_hash_handle hh;
};

/* Worker threads have reasons of their own, so the first is carried over to the launching one. */
static void machine_fail(struct machine *machine, enum status status)
{
    if (machine->status != STATUS_OK)
        return;
    machine->status = status;
    snprintf(machine->reason, sizeof machine->reason, "%s", reason_get());
}

static struct opened *opened_get(struct machine *machine, uint64_t key, bool *is_new)
{
    struct opened *opened;

    HASH_FIND(hh, machine->opened, &key, sizeof key, opened);
    *is_new = !opened;
    if (opened)
        return opened;
    opened = aligned_alloc(_Alignof(struct opened), sizeof *opened);
    if (opened) {
        opened->key = key;
        opened->has_use = false;
        opened->padded = NULL;
        HASH_ADD(hh, machine->opened, key, sizeof key, opened);
        if (HASH_ADDED(opened))
            return opened;
    }
    free(opened);
    *is_new = false;
    machine_fail(machine, fail_no_memory());
    return NULL;
}

static void opened_use(struct machine *machine, struct opened *opened, struct region *region)
{
    const enum status status = use_open(&opened->use, machine->work, machine->kernel, region);

    opened->has_use = status == STATUS_OK;
    if (!opened->has_use)
        machine_fail(machine, status);
    else if (work_watcher && region_is_on_host(region))
        work_watcher->starts(region->address, region->size, true);
}

struct use *machine_use_at(struct machine *machine, uint64_t address)
{
    struct region *region = region_near(address);
    bool is_new;

    if (!region || region->is_dead || !region_is_linear(region) ||
        !memory_is_in_reach(region, machine->work->context))
        return NULL;
    pthread_mutex_lock(&machine->mutex);
    struct opened *opened = opened_get(machine, region->id, &is_new);
    if (is_new)
        opened_use(machine, opened, region);
    pthread_mutex_unlock(&machine->mutex);
    return opened && opened->has_use && address - region->address < opened->use.size ? &opened->use
                                                                                     : NULL;
}

static bool machine_find_region(void *context, uint64_t address, struct ptx_region *found)
{
    const struct use *use = machine_use_at(context, address);

    if (use)
        *found = (struct ptx_region){use->region->address, use->size, use->bytes, use->watch,
                                     use->region->is_read_only};
    return use != NULL;
}

static const struct texture_desc *desc_find(struct machine *machine, uint64_t handle,
                                            bool is_surface, const struct ptx_place *place)
{
    static const struct texture_desc unbound = {.source = SOURCE_NONE};

    for (size_t i = 0; i < machine->reference_count; i++) {
        if (machine->references[i].key != handle)
            continue;
        if (machine->references[i].desc.source == SOURCE_NONE)
            stray_note_unbound(&machine->strays, place);
        return &machine->references[i].desc;
    }

    const struct texture_object *object = (const struct texture_object *)registry_find(
        handle, is_surface ? HANDLE_SURFACE : HANDLE_TEXTURE);
    if (!object || object->object.context == machine->work->context)
        return object ? &object->desc : NULL;
    /* Measured: another context's texture reads as zero. */
    stray_note_texture(&machine->strays, true, handle, object->desc.address, place);
    return &unbound;
}

/* A texture may be larger than its memory. Only a fetch from the excess is a mistake. */
static void texture_pad(struct machine *machine, struct opened *opened, uint64_t size)
{
    struct texture_image *image = &opened->texture.image;
    const struct use *use = &opened->use;

    opened->padded = calloc(1, size);
    if (!opened->padded) {
        machine_fail(machine, fail_no_memory());
        image->level_count = 0;
        return;
    }
    memcpy(opened->padded, image->levels[0].bytes, use->size - min_u64(use->origin, use->size));
    image->levels[0].bytes = opened->padded;
    image->watch.reads = true;
}

static void texture_open(struct machine *machine, struct opened *opened, uint64_t handle,
                         bool is_surface, const struct ptx_place *place)
{
    const struct texture_desc *desc = desc_find(machine, handle, is_surface, place);

    if (desc && desc->source == SOURCE_NONE)
        return;
    struct region *region = desc ? region_near(desc->address) : NULL;
    const bool is_linear = desc && desc->source >= SOURCE_LINEAR;
    if (!region || region->is_dead || region_is_linear(region) != is_linear) {
        stray_note_texture(&machine->strays, false, handle, desc ? desc->address : 0, place);
        if (!desc)
            machine_fail(machine, fail(STATUS_ILLEGAL_ADDRESS,
                                       "%s uses %#" PRIx64 ", which is not a living %s object",
                                       phrase_for_actor(machine->work, machine->kernel, place).text,
                                       handle, is_surface ? "surface" : "texture"));
        return;
    }
    opened_use(machine, opened, region);
    if (!opened->has_use)
        return;
    if (is_surface)
        use_as_surface(&opened->use);
    texture_describe(desc, region, opened->use.bytes, &opened->texture);
    opened->texture.image.watch = opened->use.watch;
    opened->use.origin = (uint64_t)(opened->texture.image.levels[0].bytes - opened->use.bytes);
    if (is_linear && !range_fits(opened->use.origin, texture_linear_size(desc), opened->use.size))
        texture_pad(machine, opened, texture_linear_size(desc));
}

static const struct texture *machine_find_texture(void *context, uint64_t handle, bool is_surface,
                                                  const struct ptx_place *place)
{
    struct machine *machine = context;
    bool is_new;

    pthread_mutex_lock(&machine->mutex);
    /* Region ids are small, so a wild handle is kept apart from them. */
    struct opened *opened = opened_get(machine, handle >> 56 ? handle : ~handle, &is_new);
    if (is_new)
        texture_open(machine, opened, handle, is_surface, place);
    pthread_mutex_unlock(&machine->mutex);
    return opened && opened->has_use && opened->texture.image.level_count ? &opened->texture : NULL;
}

static enum status machine_fault(void *context, const struct ptx_fault *fault)
{
    struct machine *machine = context;

    pthread_mutex_lock(&machine->mutex);
    const enum status status = stray_note_fault(&machine->strays, machine->work, fault);
    pthread_mutex_unlock(&machine->mutex);
    return status;
}

/* Notes the first fetch from a padded texture that lies past its memory. */
static bool touch_overruns(struct machine *machine, const struct use *use,
                           const struct ptx_touch *touch)
{
    for (const struct ptx_span *span = touch->spans; span < touch->spans + touch->span_count;
         span++) {
        const uint64_t last = span->offset + (uint64_t)(span->count - 1) * span->stride;
        struct ptx_fault fault = {.kind = PTX_FAULT_OUTSIDE_GLOBAL,
                                  .access = PTX_READ,
                                  .address = use->region->address + use->size,
                                  .size = span->width};

        if (range_fits(use->origin + last, span->width, use->size))
            continue;
        ptx_touch_place(touch, last, &fault.place);
        machine_fault(machine, &fault);
        return true;
    }
    return false;
}

static void machine_observe(void *context, const struct ptx_touch *touch)
{
    struct opened *opened = CONTAINER_OF(touch->cookie, struct opened, use);

    if (!opened->padded || !touch_overruns(context, &opened->use, touch))
        use_observe(&opened->use, touch, ptx_touch_place);
}

static void machine_print(void *context UNUSED, const char *text, size_t length, bool is_error)
{
    fwrite(text, 1, length, is_error ? stderr : stdout);
}

void machine_open(struct machine *machine, const struct work *work, const char *kernel)
{
    memset(machine, 0, offsetof(struct machine, reason));
    machine->interface =
        (struct ptx_machine){machine,         machine_find_region, machine_find_texture,
                             machine_observe, machine_fault,       machine_print};
    machine->work = work;
    machine->kernel = kernel;
    pthread_mutex_init(&machine->mutex, NULL);
}

enum status machine_close(struct machine *machine, enum status status)
{
    struct opened *opened = machine->opened;

    if (status != STATUS_OK)
        machine_fail(machine, status);
    HASH_CLEAR(hh, machine->opened);
    while (opened) {
        struct opened *next = opened->hh.next;

        if (opened->has_use && work_watcher && region_is_on_host(opened->use.region))
            work_watcher->has_written(machine->work, opened->use.region->address, opened->use.size);
        if (opened->has_use)
            use_close(&opened->use);
        free(opened->padded);
        free(opened);
        opened = next;
    }
    pthread_mutex_destroy(&machine->mutex);
    if (strays_report(machine->strays, machine->work, machine->kernel) && status == machine->status)
        return status;
    return machine->status == STATUS_OK ? STATUS_OK : fail(machine->status, "%s", machine->reason);
}

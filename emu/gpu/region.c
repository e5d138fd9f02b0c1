#include "gpu/region.h"

#include "base/lock.h"
#include "report/finding.h"
#include "report/trap.h"
#include "resource/host.h"

#include <inttypes.h>
#include <unistd.h>
#include <utlist.h>

enum { MOST_DEAD = 4096, SMALLEST_MARGIN = 2048, LARGEST_MARGIN = 1 << 20, ALIGNMENT = 512 };

static struct gpu_object *dead;
static size_t dead_count;

struct region *region_near(uint64_t address)
{
    struct extent *extent = address < UINT64_MAX ? space_find(address, address + 1) : NULL;

    return extent ? CONTAINER_OF(extent, struct region, extent) : NULL;
}

void region_report_host_access(uintptr_t address, const struct site *site)
{
    const struct region *region = region_near(address);

    if (!region) {
        finding_report_at(site, FINDING_HOST_ACCESS_TO_DEVICE_MEMORY, NULL,
                          "the CPU accessed the device address %#" PRIxPTR, address);
        return;
    }
    const struct subject subject = region_subject(region);
    if (region_is_linear(region))
        finding_report_at(site, FINDING_HOST_ACCESS_TO_DEVICE_MEMORY, &subject,
                          "the CPU accessed byte %" PRId64 " of %s through a device pointer",
                          (int64_t)(address - region->address), SUBJECT(&subject));
    else
        region_report_misuse(region, site, "the CPU");
}

/* The process is about to die of the fault, so this reports now, but never waits long to do so. */
static bool host_access_trap(uintptr_t address)
{
    struct stack stack;

    if (!space_is_reserved(address))
        return false;
    stack_capture_fault(&stack);
    for (unsigned tries = 0; tries < 2000; tries++) {
        if (lock_try_acquire()) {
            if (host_watcher)
                host_watcher->trespassed(address);
            region_report_host_access(address, site_from_stack(&stack));
            findings_conclude_early();
            lock_release();
            break;
        }
        usleep(1000);
    }
    return false;
}

static void oldest_forget(void)
{
    struct region *region = (struct region *)dead;

    DL_DELETE(dead, &region->object);
    dead_count--;
    space_remove(&region->extent);
    free(region);
}

static struct region *region_allocate(enum region_kind kind, uint64_t size)
{
    static uint64_t last_id;
    struct region *region = calloc(1, sizeof *region);

    if (region) {
        region->kind = kind;
        region->size = size;
        region->id = ++last_id;
    }
    return region;
}

enum status region_create(enum region_kind kind, enum space_kind space, uint64_t size,
                          struct region **created)
{
    const uint64_t margin =
        round_up(min_u64(max_u64(size, SMALLEST_MARGIN), LARGEST_MARGIN), ALIGNMENT);
    struct region *region = region_allocate(kind, size);
    enum status status;

    if (!region)
        return fail_no_memory();
    while ((status = space_claim(space, size + 2 * margin, &region->extent)) ==
               STATUS_NO_ADDRESSES &&
           dead) {
        for (size_t count = divide_up(dead_count, 2); count > 0; count--)
            oldest_forget();
    }
    if (status != STATUS_OK) {
        free(region);
        return status;
    }
    trap_install(TRAP_DEVICE_ADDRESS, host_access_trap);
    region->address = region->extent.begin + margin;
    *created = region;
    return STATUS_OK;
}

enum status region_create_at(enum region_kind kind, void *bytes, uint64_t size, uint64_t margin,
                             struct region **created)
{
    struct region *region = region_allocate(kind, size);

    if (!region)
        return fail_no_memory();
    region->address = (uintptr_t)bytes;
    region->extent = (struct extent){region->address, region->address + size + margin};

    const enum status status = space_insert(&region->extent);
    if (status == STATUS_OK)
        *created = region;
    else
        free(region);
    return status;
}

void region_bury(struct region *region)
{
    if (!region)
        return;
    for (uint32_t level = 0; region->levels && level < region->resource->desc.levels; level++)
        region_bury(region->levels[level]);
    region->object.subject = region_subject(region);
    region->object.subject.sites[MOMENT_DESTROYED] = site_current();
    free(region->levels);
    mapping_release(region->mapping);
    resource_release(region->resource);
    storage_release(&region->storage);
    if (region_is_on_host(region)) {
        space_remove(&region->extent);
        free(region);
        return;
    }
    region->is_dead = true;
    region->levels = NULL;
    region->mapping = NULL;
    region->parent = NULL;
    region->resource = NULL;
    DL_APPEND(dead, &region->object);
    if (++dead_count > MOST_DEAD)
        oldest_forget();
}

enum status region_bytes(struct region *region, uint8_t **bytes, uint64_t *size)
{
    *size = region->size;
    if (region->resource) {
        /* A seed may have changed the pitch since a stale window was made. */
        *size = min_u64(*size, region->resource->subresources[region->index].size);
        return resource_bytes(region->resource, region->index, bytes);
    }
    if (region->kind != REGION_REGISTERED)
        TRY(storage_commit(&region->storage));
    *bytes = region_is_on_host(region) ? HANDLE_POINTER(region->address) : region->storage.bytes;
    return STATUS_OK;
}

struct subject region_subject(const struct region *region)
{
    if (region_mapping(region))
        return mapping_subject(region_mapping(region), region->resource);
    return region->resource ? region->resource->subject : region->object.subject;
}

void region_report_misuse(const struct region *region, const struct site *site, const char *user)
{
    const struct subject subject = region_subject(region);
    enum finding_id id = FINDING_ARRAY_USED_AS_POINTER;

    if (!region->is_dead) {
        reason_set("%s uses the array handle of %s as a pointer", user, SUBJECT(&subject));
    } else if (region->is_borrowed) {
        id = FINDING_USE_AFTER_UNMAP;
        reason_set("%s uses %s from a map that has ended", user, SUBJECT(&subject));
    } else {
        id = FINDING_STALE_HANDLE;
        reason_set("%s uses %s after it was freed", user, SUBJECT(&subject));
    }
    finding_report_at(site, id, &subject, "%s", reason_get());
}

enum status region_find_linear(uint64_t address, struct region **found)
{
    struct region *region = region_near(address);

    if (region && (region->is_dead || !region_is_linear(region))) {
        region_report_misuse(region, site_current(), site_current_call());
        return STATUS_INVALID_VALUE;
    }
    if (!region || address - region->address >= region->size)
        return fail(STATUS_INVALID_VALUE, "%#" PRIx64 " is not within memory that CUDA knows",
                    address);
    *found = region;
    return STATUS_OK;
}

#include "gpu/memory.h"

#include "gpu/context.h"
#include "gpu/limits.h"
#include "report/finding.h"
#include "resource/host.h"

#include <inttypes.h>

enum { HOST_MARGIN = 2048 };

static const uint64_t largest_pinned = 1ull << 40;
static size_t host_region_count;

static uint64_t region_cost(enum region_kind kind, uint64_t size)
{
    return kind == REGION_PINNED || kind == REGION_REGISTERED ? 0 : size;
}

void memory_destroy_variable(struct region *region)
{
    if (region->object.context)
        adapter_refund(region->object.context->adapter, region_cost(region->kind, region->size));
    host_region_count -= region_is_on_host(region);
    region_bury(region);
}

static void allocation_free(struct gpu_object *object)
{
    context_disown(object);
    memory_destroy_variable((struct region *)object);
}

static const struct gpu_class allocation_class = {
    .noun = "allocation", .destroy = allocation_free, .report_leak = object_report_alive};

static enum status host_region_create(enum region_kind kind, uint64_t size, struct region **created)
{
    struct storage storage = {.size = size + HOST_MARGIN, .owns_pages = true};

    if (size > largest_pinned)
        return fail(STATUS_OUT_OF_MEMORY, "%" PRIu64 " bytes cannot be pinned", size);
    TRY(storage_commit(&storage));

    const enum status status = region_create_at(kind, storage.bytes, size, HOST_MARGIN, created);
    if (status == STATUS_OK)
        (*created)->storage = storage;
    else
        storage_release(&storage);
    return status;
}

static void region_settle_in(struct region *region)
{
    static const char *const nouns[] = {
        [REGION_DEVICE] = "device",
        [REGION_VARIABLE] = "variable",
        [REGION_PINNED] = "pinned",
        [REGION_MANAGED] = "managed",
        [REGION_REGISTERED] = "registered host",
    };

    region->object.context = context_current();
    subject_init(&region->object.subject, "%s memory of %" PRIu64 " bytes", nouns[region->kind],
                 region->size);
    host_region_count += region_is_on_host(region);
}

static enum status linear_create(enum region_kind kind, enum space_kind space, uint64_t size,
                                 struct region **created)
{
    struct adapter *adapter = context_current()->adapter;
    const bool is_on_host = kind == REGION_PINNED || kind == REGION_MANAGED;

    TRY(adapter_charge(adapter, region_cost(kind, size)));
    const enum status status = is_on_host ? host_region_create(kind, size, created)
                                          : region_create(kind, space, size, created);
    if (status != STATUS_OK) {
        adapter_refund(adapter, region_cost(kind, size));
        return status;
    }
    if (!is_on_host)
        (*created)->storage.size = size;
    region_settle_in(*created);
    return STATUS_OK;
}

static void allocation_adopt(struct region *region, unsigned flags)
{
    region->flags = flags;
    region->object.class = &allocation_class;
    context_adopt(&region->object);
}

static enum status allocation_create(enum region_kind kind, enum space_kind space, uint64_t size,
                                     unsigned flags, uint64_t *address)
{
    struct region *region = NULL;

    if (size > 0) {
        TRY(linear_create(kind, space, size, &region));
        allocation_adopt(region, flags);
    }
    *address = region ? region->address : 0;
    return STATUS_OK;
}

enum status memory_allocate(enum space_kind space, uint64_t size, uint64_t *address)
{
    return allocation_create(REGION_DEVICE, space, size, 0, address);
}

enum status memory_allocate_pitched(enum space_kind space, uint64_t row_bytes, uint64_t rows,
                                    uint64_t *address, uint64_t *pitch)
{
    uint64_t padded, size;

    if (__builtin_mul_overflow(divide_up(row_bytes, ALLOCATION_PITCH), ALLOCATION_PITCH, &padded))
        return fail(STATUS_INVALID_VALUE, "a row of %" PRIu64 " bytes has no pitch", row_bytes);
    if (__builtin_mul_overflow(padded, rows, &size))
        return fail(STATUS_OUT_OF_MEMORY, "%" PRIu64 " rows of %" PRIu64 " bytes overflow a size",
                    rows, row_bytes);
    TRY(memory_allocate(space, size, address));
    *pitch = size ? padded : 0;
    if (size)
        region_near(*address)->row_bytes = row_bytes;
    return STATUS_OK;
}

enum status memory_allocate_on_host(enum region_kind kind, uint64_t size, unsigned flags,
                                    uint64_t *address)
{
    return allocation_create(kind, SPACE_WIDE, size, flags, address);
}

enum status memory_register(void *bytes, uint64_t size, unsigned flags, bool is_read_only)
{
    const uint64_t address = HANDLE_KEY(bytes);
    struct region *region;

    if (!bytes || size == 0 || !range_fits(address, size, UINT64_MAX) || space_is_reserved(address))
        return fail(STATUS_INVALID_VALUE, "%" PRIu64 " bytes at %p are not host memory", size,
                    bytes);

    struct extent *taken = space_find(address, address + size);
    if (taken)
        return fail(CONTAINER_OF(taken, struct region, extent)->kind == REGION_REGISTERED
                        ? STATUS_HOST_ALREADY_REGISTERED
                        : STATUS_INVALID_VALUE,
                    "the range overlaps memory that CUDA already knows");
    TRY(host_admit_bytes(HOST_KEPT, bytes, size));
    TRY(region_create_at(REGION_REGISTERED, bytes, size, 0, &region));
    region->is_read_only = is_read_only;
    region_settle_in(region);
    allocation_adopt(region, flags);
    return STATUS_OK;
}

static enum status allocation_find(uint64_t address, unsigned kinds, struct region **found)
{
    TRY(region_find_linear(address, found));

    const struct region *region = *found;
    const struct subject subject = region_subject(region);
    if (region->is_borrowed)
        finding_report(FINDING_FREE_OF_MAPPED, &subject, "%s is given a mapped pointer of %s",
                       site_current_call(), SUBJECT(&subject));
    if (!region->object.class || !(kinds >> region->kind & 1))
        return fail(STATUS_INVALID_VALUE, "the pointer is to %s, which this call does not free",
                    SUBJECT(&subject));
    if (address != region->address)
        return fail(STATUS_INVALID_VALUE, "the pointer is %" PRIu64 " bytes into %s",
                    address - region->address, SUBJECT(&subject));
    return STATUS_OK;
}

/* It is looked up again after the wait, in which other threads may have run. */
static enum status allocation_destroy(uint64_t address, unsigned kinds)
{
    struct region *region;

    if (address == 0)
        return STATUS_OK;
    TRY(allocation_find(address, kinds, &region));
    queue_await(&region->object.context->everything);
    TRY(context_synchronize(context_current()));
    TRY(allocation_find(address, kinds, &region));
    allocation_free(&region->object);
    return STATUS_OK;
}

enum status memory_free(uint64_t address)
{
    return allocation_destroy(address, 1 << REGION_DEVICE | 1 << REGION_MANAGED);
}

enum status memory_free_pinned(uint64_t address)
{
    return allocation_destroy(address, 1 << REGION_PINNED);
}

enum status memory_unregister(void *bytes)
{
    if (!bytes)
        return fail(STATUS_INVALID_VALUE, "the pointer is NULL");
    if (!memory_at(HANDLE_KEY(bytes)))
        return fail(STATUS_HOST_NOT_REGISTERED, "%p is not registered", bytes);
    return allocation_destroy(HANDLE_KEY(bytes), 1 << REGION_REGISTERED);
}

const struct region *memory_at(uint64_t address)
{
    const struct region *region = region_near(address);
    const bool holds = region && !region->is_dead && address - region->address < region->size;

    return holds && region_is_linear(region) ? region : NULL;
}

bool memory_is_in_reach(const struct region *region, const struct context *context)
{
    const struct context *owner = region->object.context;

    return region_is_on_host(region) || owner->adapter == context->adapter ||
           context_has_peer(context, owner);
}

bool memory_is_shared_with_host(void)
{
    return host_region_count > 0;
}

enum status memory_share_variable(const char *name, void *bytes, uint64_t size,
                                  struct region **created)
{
    TRY(region_create_at(REGION_MANAGED, bytes, size, 0, created));
    region_settle_in(*created);
    (*created)->object.context = NULL;
    subject_set_name(&(*created)->object.subject, name, strlen(name));
    return STATUS_OK;
}

enum status memory_create_variable(enum region_kind kind, const char *name, uint64_t size,
                                   struct region **created)
{
    TRY(linear_create(kind, context_current()->is_32_bit ? SPACE_32_BIT : SPACE_WIDE, size,
                      created));
    subject_set_name(&(*created)->object.subject, name, strlen(name));
    return STATUS_OK;
}

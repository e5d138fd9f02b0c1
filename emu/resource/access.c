#include "resource/access.h"

#include "report/finding.h"
#include "resource/content.h"
#include "resource/guard.h"
#include "resource/host.h"

void resource_touch(struct resource *resource)
{
    if (resource->settle)
        resource->settle(resource);
    if (resource->is_mapped)
        finding_report(FINDING_D3D_USE_WHILE_MAPPED, &resource->subject,
                       "%s uses %s while CUDA has it mapped", site_current_call(),
                       SUBJECT(&resource->subject));
}

static void read_check(struct resource *resource, uint32_t index, const struct byte_box *box)
{
    if (!resource->is_mapped && !content_box_is_written(&resource->subresources[index], box))
        finding_report(FINDING_D3D_READ_OF_DISCARDED, &resource->subject,
                       "%s reads bytes of subresource %u of %s that a Discard call or a "
                       "WriteDiscard map left unwritten",
                       site_current_call(), index, SUBJECT(&resource->subject));
}

enum status resource_open(struct resource *resource, uint32_t index, const struct byte_box *box,
                          enum access access, struct rows *rows)
{
    struct subresource *part = &resource->subresources[index];
    uint8_t *bytes;

    resource_touch(resource);
    TRY(resource_bytes(resource, index, &bytes));
    if (access == ACCESS_READ)
        read_check(resource, index, box);
    else if (access == ACCESS_WRITE || part->discarded_by)
        content_mark_box(part, box);
    *rows = rows_at(bytes, part, box);
    return STATUS_OK;
}

void resource_check_rendered(const struct resource *resource, uint32_t index,
                             const struct site *site)
{
    const struct site *draw = resource->subresources[index].drawn_by;

    if (!draw)
        return;
    struct subject subject = resource->subject;
    subject.sites[MOMENT_CONFLICT] = draw;
    finding_report_at(site, FINDING_READ_OF_UNRENDERED, &subject,
                      "%s is read, but lacks the result of %s, since draws are not rasterised",
                      SUBJECT(&subject), site_read(draw).call);
}

enum status resource_lock(struct resource *resource, uint32_t index, const struct box *box,
                          enum access access, bool may_nest, struct rows *rows)
{
    struct byte_box bytes;

    TRY(byte_box_from_box(resource, index, box, &bytes));
    struct subresource *part = &resource->subresources[index];
    if (part->lock_count > 0 && !may_nest)
        return fail(STATUS_ALREADY_LOCKED, "subresource %u of %s is already locked", index,
                    SUBJECT(&resource->subject));
    TRY(resource_open(resource, index, &bytes, access, rows));
    if (access & ACCESS_READ)
        resource_check_rendered(resource, index, site_current());
    guard_drop(resource);
    part->lock_count++;
    resource->lock_count++;
    resource->subject.sites[MOMENT_LOCKED] = site_current();
    resource->subject.sites[MOMENT_UNLOCKED] = NULL;
    if (host_watcher)
        host_watcher->locked(resource, index, &(struct host_rows){rows->first, *rows, bytes},
                             access);
    return STATUS_OK;
}

enum status resource_spoil(struct resource *resource, uint32_t index)
{
    static const uint8_t rubbish = UNWRITTEN_BYTE;
    const struct subresource *part = &resource->subresources[index];
    const struct byte_box whole = byte_box_whole(part);
    uint8_t *bytes;

    if (resource->settle)
        resource->settle(resource);
    if (resource->is_mapped || part->lock_count > 0)
        return STATUS_OK;
    TRY(resource_bytes(resource, index, &bytes));
    rows_fill(rows_at(bytes, part, &whole), &whole, &rubbish, sizeof rubbish);
    return STATUS_OK;
}

enum status resource_unlock(struct resource *resource, uint32_t index)
{
    if (index >= resource->subresource_count || resource->subresources[index].lock_count == 0)
        return fail(STATUS_NOT_LOCKED, "subresource %u of %s is not locked", index,
                    SUBJECT(&resource->subject));
    if (host_watcher)
        host_watcher->unlocking(resource, index);
    resource->subresources[index].lock_count--;
    if (--resource->lock_count == 0) {
        resource->subject.sites[MOMENT_UNLOCKED] = site_current();
        if (resource->storage.owns_pages)
            guard_raise(resource);
    }
    return STATUS_OK;
}

void resource_draw_from(struct resource *resource, uint32_t first, uint32_t count)
{
    resource_touch(resource);
    for (uint32_t i = first; i - first < count && i < resource->subresource_count; i++) {
        const struct byte_box whole = byte_box_whole(&resource->subresources[i]);

        read_check(resource, i, &whole);
    }
}

void resource_draw_from_bytes(struct resource *buffer, uint64_t offset, uint64_t size)
{
    const uint64_t start = min_u64(offset, buffer->desc.width);
    const struct byte_box box = {
        .x = start, .width = min_u64(size, buffer->desc.width - start), .height = 1, .depth = 1};

    resource_touch(buffer);
    if (box.width > 0)
        read_check(buffer, 0, &box);
}

void resource_draw_to(struct resource *resource, uint32_t index)
{
    resource_touch(resource);
    resource->subresources[index].discarded_by = NULL;
    resource->subresources[index].drawn_by = site_current();
}

void resource_explain_blocking(const struct resource *resource)
{
    if (resource->registration_count > 0)
        finding_report(FINDING_RESET_BLOCKED, &resource->subject,
                       "%s fails while %s is registered with CUDA", site_current_call(),
                       SUBJECT(&resource->subject));
}

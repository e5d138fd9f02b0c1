#include "gpu/stray.h"

#include "gpu/memory.h"
#include "gpu/phrase.h"
#include "gpu/texture.h"
#include "report/finding.h"
#include "report/symbols.h"

#include <inttypes.h>
#include <stdio.h>
#include <utlist.h>

/* Assumed: shared and local memory come in units of about this size, so small overruns pass. */
enum { STATE_SPACE_SLACK = 1024 };

enum stray_cause {
    CAUSE_MISSED, /* out of bounds, or misaligned */
    CAUSE_MISUSED_REGION,
    CAUSE_READ_ONLY,
    CAUSE_OTHER_DEVICE,
    CAUSE_DEAD_TEXTURE,
    CAUSE_FOREIGN_TEXTURE,
    CAUSE_UNBOUND_TEXTURE,
    CAUSE_WRONG_SHAPE,
};

struct stray {
    struct ptx_fault fault;
    enum stray_cause cause;
    const struct region *region;
    enum status status;
    struct stray *next;
};

static void stray_keep(struct stray **list, const struct stray *stray)
{
    struct stray *kept;

    LL_FOREACH (*list, kept) {
        if (kept->fault.kind != stray->fault.kind || kept->region != stray->region ||
            kept->cause != stray->cause || kept->status != stray->status)
            continue;
        if (place_precedes(&stray->fault.place, &kept->fault.place))
            kept->fault = stray->fault;
        return;
    }
    if (!(kept = malloc(sizeof *kept))) {
        shortage_note();
        return;
    }
    *kept = *stray;
    LL_APPEND(*list, kept);
}

static const struct region *image_region(uint64_t handle)
{
    struct handle *found = registry_find(handle, HANDLE_SURFACE);

    if (!found)
        found = registry_find(handle, HANDLE_TEXTURE);
    if (!found)
        found = registry_find(handle, HANDLE_REFERENCE);
    return found ? region_near(((const struct texture_object *)found)->desc.address) : NULL;
}

static enum stray_cause cause_in_region(const struct region *region, const struct work *work,
                                        const struct ptx_fault *fault)
{
    if (region->is_dead || !region_is_linear(region))
        return CAUSE_MISUSED_REGION;
    if (!memory_is_in_reach(region, work->context))
        return CAUSE_OTHER_DEVICE;
    return region->is_read_only && fault->access & PTX_WRITE ? CAUSE_READ_ONLY : CAUSE_MISSED;
}

enum status stray_note_fault(struct stray **list, const struct work *work,
                             const struct ptx_fault *fault)
{
    struct stray stray = {.fault = *fault, .status = STATUS_ILLEGAL_ADDRESS};

    switch (fault->kind) {
    case PTX_FAULT_OUTSIDE_GLOBAL:
        stray.region = region_near(fault->address);
        if (stray.region)
            stray.cause = cause_in_region(stray.region, work, fault);
        /* Measured: a store just past a buffer succeeds. */
        if (stray.region && stray.cause == CAUSE_MISSED)
            stray.status = STATUS_OK;
        break;
    case PTX_FAULT_OUTSIDE_HEAP:
        /* Measured: so does one past a block from malloc, or into a freed one. */
        stray.status = STATUS_OK;
        break;
    case PTX_FAULT_OUTSIDE_SHARED:
        /* Measured: so does one just before the first variable, whose address has wrapped. */
        if ((uint32_t)(fault->address + STATE_SPACE_SLACK) <
            fault->limit + 2 * (uint64_t)STATE_SPACE_SLACK)
            stray.status = STATUS_OK;
        break;
    case PTX_FAULT_OUTSIDE_LOCAL:
    case PTX_FAULT_OUTSIDE_CONSTANT:
        if (fault->address < fault->limit + STATE_SPACE_SLACK)
            stray.status = STATUS_OK;
        break;
    case PTX_FAULT_OUTSIDE_SURFACE:
        stray.region = image_region(fault->address);
        break;
    case PTX_FAULT_WRONG_SHAPE:
        stray.region = image_region(fault->address);
        stray.cause = CAUSE_WRONG_SHAPE;
        stray.status = STATUS_OK;
        break;
    case PTX_FAULT_MISALIGNED:
        stray.region = region_near(fault->address);
        stray.status = STATUS_MISALIGNED_ADDRESS;
        break;
    case PTX_FAULT_MISALIGNED_SURFACE:
        stray.region = image_region(fault->address);
        stray.status = STATUS_MISALIGNED_ADDRESS;
        break;
    }
    stray_keep(list, &stray);
    return stray.status;
}

void stray_note_texture(struct stray **list, bool is_foreign, uint64_t handle, uint64_t address,
                        const struct ptx_place *place)
{
    stray_keep(list,
               &(struct stray){.fault = {.address = handle, .place = *place},
                               .cause = is_foreign ? CAUSE_FOREIGN_TEXTURE : CAUSE_DEAD_TEXTURE,
                               .region = region_near(address)});
}

void stray_note_unbound(struct stray **list, const struct ptx_place *place)
{
    stray_keep(list, &(struct stray){.fault.place = *place, .cause = CAUSE_UNBOUND_TEXTURE});
}

static struct phrase extent_describe(const struct ptx_fault *fault)
{
    const struct ptx_extent *extent = &fault->nearest;
    const bool is_shared = fault->kind == PTX_FAULT_OUTSIDE_SHARED;
    char *name = extent->name ? symbol_demangle(extent->name) : NULL;
    struct phrase phrase;

    /* Shared addresses have 32 bits, so one below the first variable has wrapped. */
    if (is_shared || extent->start)
        snprintf(phrase.text, sizeof phrase.text,
                 "offset %" PRId64 " in %s of %" PRIu64 " bytes%s%.120s",
                 is_shared ? (int32_t)(fault->address - extent->start)
                           : (int64_t)(fault->address - extent->start),
                 is_shared ? "shared memory" : "a block from malloc", extent->size,
                 name ? ", the variable " : "", name ? name : "");
    else
        snprintf(phrase.text, sizeof phrase.text,
                 "address %#" PRIx64 ", in heap memory that is freed or that malloc has not given",
                 fault->address);
    free(name);
    return phrase;
}

static struct phrase target_describe(const struct stray *stray, const struct subject *subject)
{
    static const char *const spaces[] = {[PTX_FAULT_OUTSIDE_LOCAL] = "local",
                                         [PTX_FAULT_OUTSIDE_CONSTANT] = "constant or parameter"};
    const struct ptx_fault *fault = &stray->fault;
    struct phrase phrase;

    if (fault->kind == PTX_FAULT_OUTSIDE_SHARED || fault->kind == PTX_FAULT_OUTSIDE_HEAP)
        return extent_describe(fault);
    if (fault->kind == PTX_FAULT_OUTSIDE_SURFACE || fault->kind == PTX_FAULT_MISALIGNED_SURFACE)
        snprintf(phrase.text, sizeof phrase.text, "byte %d of row %d, slice %d, of a surface on %s",
                 fault->coordinates[0], fault->coordinates[1], fault->coordinates[2],
                 SUBJECT(subject));
    else if (fault->kind < ARRAY_SIZE(spaces) && spaces[fault->kind])
        snprintf(phrase.text, sizeof phrase.text,
                 "offset %" PRId64 " in %s memory of %" PRIu64 " bytes", (int64_t)fault->address,
                 spaces[fault->kind], fault->limit);
    else if (stray->region && stray->region->is_borrowed)
        snprintf(phrase.text, sizeof phrase.text,
                 "offset %" PRId64 " of subresource %u (%" PRIu64 " bytes) of %s",
                 (int64_t)(fault->address - stray->region->address), stray->region->index,
                 stray->region->size, SUBJECT(subject));
    else if (stray->region)
        snprintf(phrase.text, sizeof phrase.text, "offset %" PRId64 " of %s",
                 (int64_t)(fault->address - stray->region->address), SUBJECT(subject));
    else
        snprintf(phrase.text, sizeof phrase.text, "address %#" PRIx64 "%s", fault->address,
                 fault->kind == PTX_FAULT_MISALIGNED ? "" : ", in no device memory");
    return phrase;
}

static void texture_report(const struct stray *stray, const struct work *work, const char *actor)
{
    const struct subject *epitaph = object_epitaph(stray->fault.address);

    if (stray->region && stray->region->is_borrowed) {
        const struct subject subject = region_subject(stray->region);

        finding_report_at(work->site, FINDING_USE_AFTER_UNMAP, &subject,
                          "%s uses a texture or surface on %s from a map that has ended", actor,
                          SUBJECT(&subject));
    } else if (stray->region && stray->region->is_dead) {
        region_report_misuse(stray->region, work->site, actor);
    } else {
        finding_report_at(work->site, FINDING_STALE_HANDLE, epitaph,
                          "%s uses the texture or surface %#" PRIx64 ", which is not alive", actor,
                          stray->fault.address);
    }
}

static void stray_report(const struct stray *stray, const struct work *work, const char *kernel)
{
    const struct ptx_fault *fault = &stray->fault;
    const struct region *region = stray->region;
    const struct phrase actor = phrase_for_actor(work, kernel, &fault->place);
    const struct subject subject = region ? region_subject(region) : (struct subject){0};
    const bool is_misaligned = stray->status == STATUS_MISALIGNED_ADDRESS;
    const char *verb = access_verb((enum access)fault->access);
    enum finding_id id = FINDING_WRONG_CONTEXT;

    switch (stray->cause) {
    case CAUSE_DEAD_TEXTURE:
        texture_report(stray, work, actor.text);
        return;
    case CAUSE_MISUSED_REGION:
        region_report_misuse(region, work->site, actor.text);
        return;
    case CAUSE_FOREIGN_TEXTURE:
        reason_set("%s uses a texture or surface that another context made on %s", actor.text,
                   SUBJECT(&subject));
        break;
    case CAUSE_UNBOUND_TEXTURE:
        id = FINDING_UNREADABLE_TEXTURE;
        reason_set("%s uses a texture or surface reference that is not bound", actor.text);
        break;
    case CAUSE_WRONG_SHAPE:
        id = FINDING_UNREADABLE_TEXTURE;
        reason_set("%s reads zeros, since its fetch is for another shape than that of %s",
                   actor.text, region ? SUBJECT(&subject) : "the texture");
        break;
    case CAUSE_OTHER_DEVICE:
        reason_set("%s %s %s, which is on another device, with no peer access", actor.text, verb,
                   SUBJECT(&subject));
        break;
    case CAUSE_READ_ONLY:
        id = FINDING_WRITE_TO_READ_ONLY;
        reason_set("%s %s %s, which was registered ReadOnly", actor.text, verb, SUBJECT(&subject));
        break;
    case CAUSE_MISSED:
        id = is_misaligned ? FINDING_MISALIGNED_ACCESS : FINDING_OUT_OF_BOUNDS;
        reason_set("%s %s %u bytes %s at %s", actor.text, verb, fault->size,
                   is_misaligned ? "without alignment" : "out of bounds",
                   target_describe(stray, &subject).text);
        break;
    }
    finding_report_at(work->site, id, &subject, "%s", reason_get());
}

bool strays_report(struct stray *list, const struct work *work, const char *kernel)
{
    const struct stray *fatal = NULL;
    struct stray *stray, *next;

    LL_FOREACH (list, stray) {
        if (stray->status == STATUS_OK)
            stray_report(stray, work, kernel);
        else if (!fatal || place_precedes(&stray->fault.place, &fatal->fault.place))
            fatal = stray;
    }
    const bool has_fatal = fatal != NULL;
    if (has_fatal)
        stray_report(fatal, work, kernel);
    LL_FOREACH_SAFE (list, stray, next)
        free(stray);
    return has_fatal;
}

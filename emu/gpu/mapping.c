#include "gpu/mapping.h"

#include "base/bitmap.h"
#include "report/finding.h"

#include <utlist.h>

enum { MOST_FOOTPRINTS = 32 };

static void footprints_free(struct footprint *list)
{
    struct footprint *each, *next;

    LL_FOREACH_SAFE (list, each, next)
        free(each);
}

struct mapping *mapping_retain(struct mapping *mapping)
{
    mapping->references++;
    return mapping;
}

void mapping_release(struct mapping *mapping)
{
    if (!mapping || --mapping->references > 0)
        return;
    footprints_free(mapping->footprints);
    free(mapping->original);
    free(mapping);
}

struct subject mapping_subject(const struct mapping *mapping, const struct resource *resource)
{
    struct subject subject = resource->subject;

    subject.sites[MOMENT_REGISTERED] = mapping->registered_at;
    subject.sites[MOMENT_MAPPED] = mapping->mapped_at;
    subject.sites[MOMENT_UNMAPPED] = mapping->unmapped_at;
    subject.sites[MOMENT_LOCKED] = subject.sites[MOMENT_UNLOCKED] = NULL;
    return subject;
}

struct footprint *footprint_create(const struct resource *resource)
{
    const size_t words = divide_up(resource->storage.size, 64);
    struct footprint *footprint = calloc(1, sizeof *footprint + 2 * words * sizeof(uint64_t));

    if (!footprint) {
        shortage_note();
        return NULL;
    }
    footprint->touched = (uint64_t *)(footprint + 1);
    footprint->written = footprint->touched + words;
    return footprint;
}

static const char *site_call(const struct site *site)
{
    return site ? site_read(site).call : "a call";
}

static void race_check(const struct mapping *mapping, const struct resource *resource,
                       const struct footprint *now, const struct footprint *other)
{
    const size_t begin = max_u64(now->begin, other->begin), end = min_u64(now->end, other->end);
    const size_t byte = min_u64(bitmap_first_common(now->written, other->touched, begin, end),
                                bitmap_first_common(now->touched, other->written, begin, end));

    if (byte == end)
        return;
    struct subject subject = mapping_subject(mapping, resource);
    subject.sites[MOMENT_CONFLICT] = other->site;
    finding_report_at(now->site, FINDING_UNSYNCHRONIZED_ACCESS, &subject,
                      "%s and %s, in streams that are not ordered, both use byte %zu of %s, and at "
                      "least one writes it",
                      site_call(now->site), site_call(other->site), byte, SUBJECT(&subject));
}

void mapping_add_footprint(struct mapping *mapping, const struct resource *resource,
                           struct footprint *footprint, const struct clock *clock)
{
    struct footprint *other;
    size_t kept = 0;

    LL_FOREACH (mapping->footprints, other) {
        if (!clock_covers(clock, other->tick))
            race_check(mapping, resource, footprint, other);
        if (++kept == MOST_FOOTPRINTS) {
            footprints_free(other->next);
            other->next = NULL;
        }
    }
    LL_PREPEND(mapping->footprints, footprint);
}

void mapping_check_before_unmap(const struct mapping *mapping, const struct resource *resource,
                                struct tick tick, const struct site *site)
{
    if (!mapping->unmapped.time || clock_covers(&mapping->before_unmap, tick))
        return;
    const struct subject subject = mapping_subject(mapping, resource);
    finding_report_at(site, FINDING_UNSYNCHRONIZED_ACCESS, &subject,
                      "%s uses %s in a stream that the unmap does not wait for", site_call(site),
                      SUBJECT(&subject));
}

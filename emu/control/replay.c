/* Controls for a replayer. Those that it calls for every line stay outside the gate. */
#include "base/lock.h"
#include "calls/configure.h"
#include "control/control.h"
#include "gpu/memory.h"
#include "report/finding.h"
#include "resource/graphics.h"
#include "resource/guard.h"
#include "resource/host.h"

#include <cuemu/replay.h>

#include <stdio.h>

static void (*finding_watch)(const struct cuemu_finding *finding, uint64_t line);

/* Findings name the file long after the caller has let go of it. */
static const char *file_keep(const char *file)
{
    static struct kept {
        struct kept *next;
        char text[];
    } * files;
    struct kept *kept = files;

    while (kept && strcmp(kept->text, file) != 0)
        kept = kept->next;
    if (!kept && (kept = malloc(sizeof *kept + strlen(file) + 1))) {
        memcpy(kept->text, file, strlen(file) + 1);
        kept->next = files;
        files = kept;
    }
    return kept ? kept->text : "the trace";
}

void cuemu_set_location(const char *file, uint64_t line)
{
    lock_acquire();
    guard_report_trespass();
    site_set_location(file ? file_keep(file) : NULL, line);
    lock_release();
}

static void finding_pass_on(const struct finding *finding)
{
    struct cuemu_finding public;

    finding_publish(finding, &public);
    finding_watch(&public, site_read(finding->site).line);
}

void cuemu_watch_findings(void (*watch)(const struct cuemu_finding *finding, uint64_t line))
{
    lock_acquire();
    finding_watch = watch;
    finding_watchers[WATCHER_PROGRAM] = watch ? finding_pass_on : NULL;
    lock_release();
}

static enum status trace_options_set(const char *text)
{
    TRY(argument_require(text, "the text"));
    return configure_from_trace(text);
}

bool cuemu_set_trace_options(const char *text)
{
    struct call call;

    GATE_ENTER(&call, NULL, "cuemu_set_options");
    return control_leave(&call, trace_options_set(text));
}

void cuemu_confine(bool (*permits)(const void *bytes, size_t size, bool is_kept))
{
    lock_acquire();
    host_permits = permits;
    lock_release();
}

static bool storage_holds(const struct resource *resource, uint64_t address, size_t size)
{
    return resource && resource->desc.flags & RESOURCE_LOCKABLE && resource->storage.bytes &&
           range_fits(address - HANDLE_KEY(resource->storage.bytes), size, resource->storage.size);
}

static enum cuemu_memory memory_reach(uint64_t address, size_t size)
{
    const struct region *region = memory_at(address);

    if (space_is_reserved(address)) {
        region_report_host_access(address, site_from_stack(&(struct stack){0}));
        return CUEMU_MEMORY_DEVICE;
    }
    if (region && range_fits(address - region->address, size, region->size))
        return CUEMU_MEMORY_LENT;
    for (const struct graphics_object *object = graphics_objects(); object; object = object->next) {
        if (storage_holds(object->resource, address, size))
            return CUEMU_MEMORY_LENT;
    }
    return CUEMU_MEMORY_FOREIGN;
}

enum cuemu_memory cuemu_reach_memory(const void *bytes, size_t size)
{
    lock_acquire();
    const enum cuemu_memory memory = memory_reach(HANDLE_KEY(bytes), size);
    lock_release();
    return memory;
}

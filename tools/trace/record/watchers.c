#include "record/watchers.h"

#include "record/calls.h"
#include "record/files.h"
#include "record/locks.h"
#include "record/shared.h"
#include "record/shortage.h"
#include "record/stand_ins.h"

static void host_used(enum host_use use, const struct host_rows *rows)
{
    UNLESS_SHORT(touch_note(use, rows));
}

static void host_locked(struct resource *resource, uint32_t index, const struct host_rows *rows,
                        enum access access)
{
    UNLESS_SHORT(lock_note(resource, index, rows, access));
}

static void host_unlocking(struct resource *resource, uint32_t index)
{
    UNLESS_SHORT(unlock_note(resource, index));
}

static void host_trespassed(uintptr_t address)
{
    UNLESS_SHORT(trespass_note(address));
}

static void host_included(const char *name, const void *bytes, size_t size)
{
    UNLESS_SHORT(include_note(name, bytes, size));
}

static void work_launched(const struct ptx_kernel *kernel)
{
    UNLESS_SHORT(launch_note(kernel));
}

static void work_starts(uint64_t address, uint64_t size, bool is_kernel)
{
    UNLESS_SHORT(shared_work_starts(address, size, is_kernel));
}

static void work_has_written(const struct work *work, uint64_t address, uint64_t size)
{
    UNLESS_SHORT(shared_work_ends(work, address, size));
}

static void stand_in_queued(const struct work *work)
{
    UNLESS_SHORT(stand_in_note_queued(work));
}

static void stand_in_accesses(uint64_t address, size_t size, enum access access, const void *bytes)
{
    UNLESS_SHORT(stand_in_note_access(address, size, access, bytes));
}

static void stand_in_returned(const struct work *work)
{
    UNLESS_SHORT(stand_in_note_end(work));
}

void watchers_attach(void)
{
    static const struct host_watcher memory = {host_used, host_locked, host_unlocking,
                                               host_trespassed, host_included};
    static const struct work_watcher work = {work_launched,   work_starts,       work_has_written,
                                             stand_in_queued, stand_in_accesses, stand_in_returned};

    host_watcher = &memory;
    work_watcher = &work;
    finding_watchers[WATCHER_RECORDER] = finding_note;
}

void watchers_detach(void)
{
    host_watcher = NULL;
    work_watcher = NULL;
    finding_watchers[WATCHER_RECORDER] = NULL;
}

#include "resource/guard.h"

#include "report/finding.h"
#include "report/trap.h"
#include "resource/host.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <utlist.h>

/* Each guard can split a mapping, and Linux allows a process 65,530. The oldest guard gives way. */
enum { MOST_GUARDS = 4096 };

enum trespass { TRESPASS_NONE, TRESPASS_BEING_NOTED, TRESPASS_NOTED };

struct guard {
    _Atomic uintptr_t begin, end;
    struct resource *resource;
    bool is_lifted;
    struct guard *prev, *next;
    _Atomic enum trespass trespass;
    size_t offset;
    struct stack stack;
};

static struct guard guards[MOST_GUARDS];
static struct guard *spare, *raised, *lifted;
static _Atomic size_t guards_used;
static atomic_bool has_trespass;

static bool guard_protect(const struct guard *guard, int protection)
{
    const uintptr_t begin = guard->begin, end = guard->end;

    return begin < end && mprotect((void *)begin, end - begin, protection) == 0;
}

static bool guard_trap(uintptr_t address)
{
    for (struct guard *guard = guards; guard < guards + guards_used; guard++) {
        enum trespass none = TRESPASS_NONE;

        if (address < guard->begin || address >= guard->end)
            continue;
        if (atomic_compare_exchange_strong(&guard->trespass, &none, TRESPASS_BEING_NOTED)) {
            guard->offset = address - guard->begin;
            stack_capture_fault(&guard->stack);
            guard->trespass = TRESPASS_NOTED;
            has_trespass = true;
        }
        return guard_protect(guard, PROT_READ | PROT_WRITE);
    }
    return false;
}

static void guard_report(struct guard *guard)
{
    if (guard->trespass != TRESPASS_NOTED)
        return;
    if (host_watcher)
        host_watcher->trespassed(guard->begin + guard->offset);
    finding_report_at(site_from_stack(&guard->stack), FINDING_USE_AFTER_UNLOCK,
                      &guard->resource->subject,
                      "byte %zu of %s was accessed through the pointer of a finished lock",
                      guard->offset, SUBJECT(&guard->resource->subject));
    guard->trespass = TRESPASS_NONE;
}

void guard_report_trespass(void)
{
    if (!atomic_load_explicit(&has_trespass, memory_order_acquire))
        return;
    has_trespass = false;
    for (struct guard *guard = guards; guard < guards + guards_used; guard++)
        guard_report(guard);
}

static struct guard *guard_take(void)
{
    if (!spare && guards_used < MOST_GUARDS)
        return &guards[guards_used++];
    if (!spare)
        guard_drop((raised ? raised : lifted)->resource);

    struct guard *guard = spare;
    LL_DELETE(spare, guard);
    return guard;
}

void guard_raise(struct resource *resource)
{
    struct guard *guard = guard_take();

    trap_install(TRAP_UNLOCKED_STORAGE, guard_trap);
    resource->guard = guard;
    guard->resource = resource;
    guard->begin = (uintptr_t)resource->storage.bytes;
    guard->end = guard->begin + storage_page_span(&resource->storage);
    guard->is_lifted = true;
    DL_APPEND(lifted, guard);
}

static void guard_open(struct guard *guard)
{
    if (guard->is_lifted)
        return;
    guard_protect(guard, PROT_READ | PROT_WRITE);
    guard->is_lifted = true;
    DL_DELETE(raised, guard);
    DL_APPEND(lifted, guard);
}

void guard_lift(struct resource *resource)
{
    if (resource->guard)
        guard_open(resource->guard);
}

void guard_drop(struct resource *resource)
{
    struct guard *guard = resource->guard;

    if (!guard)
        return;
    guard_report(guard);
    guard_open(guard);
    guard->end = 0;
    resource->guard = NULL;
    DL_DELETE(lifted, guard);
    LL_PREPEND(spare, guard);
}

void guard_restore(void)
{
    while (lifted) {
        struct guard *guard = lifted;

        guard_protect(guard, PROT_NONE);
        guard->is_lifted = false;
        DL_DELETE(lifted, guard);
        DL_APPEND(raised, guard);
    }
}

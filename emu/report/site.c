#include "report/site.h"

#include "base/status.h"

#include <unwind.h>

struct site {
    const char *call, *file;
    struct stack stack;
    uint64_t place; /* its index in `places`, or 0 */
    UT_hash_handle hh;
};

enum { SITE_KEY_SIZE = offsetof(struct site, place), MEMO_SETS = 256, MEMO_WAYS = 4 };

/* A site in a trace is an odd number: its line, the index of its call and file, and a 1. */
enum { PLACE_BITS = 14, LINE_SHIFT = PLACE_BITS + 1, PLACE_MEMOS = 61 };

/*
 * Unwinding takes microseconds. A memo keeps where on the stack each return address lay, so the
 * same path is recognised by reading those words again.
 */
struct memo {
    const void *frame;
    const struct site *site;
    uint32_t offsets[SITE_DEPTH];
};

struct walk {
    struct stack *stack;
    const void *first; /* frames before this return address are ours; NULL: before the signal */
    uintptr_t slots[SITE_DEPTH];
};

static struct site *sites;
static struct memo memos[MEMO_SETS][MEMO_WAYS];
static _Thread_local struct site_origin *current;
static _Thread_local struct site_facts location;
static const struct site *places[1 << PLACE_BITS];
static uint64_t place_count;

void site_enter(struct site_origin *origin)
{
    origin->site = NULL;
    origin->outer = current;
    current = origin;
}

void site_leave(const struct site_origin *origin)
{
    current = origin->outer;
}

void site_set_location(const char *file, uint64_t line)
{
    location.file = file;
    location.line = line;
}

static struct site *site_intern(const struct site *wanted)
{
    struct site *site;

    HASH_FIND(hh, sites, wanted, SITE_KEY_SIZE, site);
    if (site)
        return site;
    if ((site = malloc(sizeof *site))) {
        *site = *wanted;
        HASH_ADD_KEYPTR(hh, sites, site, SITE_KEY_SIZE, site);
        if (HASH_ADDED(site))
            return site;
    }
    free(site);
    shortage_note();
    return NULL;
}

static const struct site *site_locate(const char *call)
{
    static struct site *recent[PLACE_MEMOS];
    struct site **slot = &recent[(uintptr_t)call % PLACE_MEMOS], *site = *slot;

    if (!site || site->call != call || site->file != location.file)
        site = *slot = site_intern(&(struct site){.call = call, .file = location.file});
    if (site && !site->place && place_count + 1 < ARRAY_SIZE(places))
        places[site->place = ++place_count] = site;
    if (!site || !site->place)
        return site;
    return (const struct site *)(uintptr_t)(location.line << LINE_SHIFT | site->place << 1 | 1);
}

const struct site *site_without_line(const struct site *site)
{
    return (uintptr_t)site & 1 ? places[((uintptr_t)site >> 1) % ARRAY_SIZE(places)] : site;
}

struct site_facts site_read(const struct site *site)
{
    static const struct site nowhere = {.call = ""};
    const struct site *whole = site ? site_without_line(site) : &nowhere;

    return (struct site_facts){whole->call, whole->file,
                               (uintptr_t)site & 1 ? (uintptr_t)site >> LINE_SHIFT : 0,
                               &whole->stack};
}

static _Unwind_Reason_Code walk_step(struct _Unwind_Context *context, void *data)
{
    struct walk *walk = data;
    struct stack *stack = walk->stack;
    int interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);

    if (stack->depth == 0 && (walk->first ? address != (uintptr_t)walk->first : !interrupted))
        return _URC_NO_REASON;
    if (address == 0)
        return _URC_END_OF_STACK;
    walk->slots[stack->depth] = _Unwind_GetCFA(context) - sizeof address;
    /* Readers step back one byte from a return address to land in the call. */
    stack->returns[stack->depth++] = address + (interrupted != 0);
    return stack->depth == SITE_DEPTH ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void stack_capture_fault(struct stack *stack)
{
    struct walk walk = {.stack = stack};

    *stack = (struct stack){0};
    _Unwind_Backtrace(walk_step, &walk);
}

const struct site *site_from_stack(const struct stack *stack)
{
    return location.file ? site_locate("")
                         : site_intern(&(struct site){.call = "", .stack = *stack});
}

/* Reads outwards and stops at the first difference, so it only reads frames that exist. */
__attribute__((no_sanitize("address", "thread"))) static bool
memo_matches(const struct memo *memo, const struct site_origin *origin)
{
    if (memo->frame != origin->frame || memo->site->call != origin->call)
        return false;
    for (uint64_t i = 0; i < memo->site->stack.depth; i++) {
        const uintptr_t *slot = (const uintptr_t *)((uintptr_t)origin->frame + memo->offsets[i]);

        if (*slot != memo->site->stack.returns[i])
            return false;
    }
    return true;
}

static const struct site *site_capture(const struct site_origin *origin)
{
    const uintptr_t mix = (uintptr_t)origin->return_address ^ (uintptr_t)origin->frame;
    struct memo *set = memos[(mix * 0x9e3779b97f4a7c15u >> 32) % MEMO_SETS];

    for (size_t way = 0; way < MEMO_WAYS; way++) {
        if (memo_matches(&set[way], origin))
            return set[way].site;
    }

    struct site wanted = {.call = origin->call};
    struct walk walk = {.stack = &wanted.stack, .first = origin->return_address};
    _Unwind_Backtrace(walk_step, &walk);

    struct memo memo = {.frame = origin->frame, .site = site_intern(&wanted)};
    for (uint64_t i = 0; i < wanted.stack.depth; i++) {
        const uintptr_t offset = walk.slots[i] - (uintptr_t)origin->frame;

        if (offset > UINT32_MAX)
            return memo.site;
        memo.offsets[i] = (uint32_t)offset;
    }
    /* Where a CPU keeps return addresses elsewhere, the memo does not match and is not kept. */
    if (memo.site && wanted.stack.depth > 0 && memo_matches(&memo, origin)) {
        memmove(set + 1, set, sizeof *set * (MEMO_WAYS - 1));
        set[0] = memo;
    }
    return memo.site;
}

static struct site_origin *origin_outermost(void)
{
    struct site_origin *origin = current;

    while (origin && origin->outer)
        origin = origin->outer;
    return origin;
}

const struct site *site_current(void)
{
    struct site_origin *origin = origin_outermost();

    if (!origin)
        return NULL;
    if (!origin->site)
        origin->site = location.file ? site_locate(origin->call) : site_capture(origin);
    return origin->site;
}

const char *site_current_call(void)
{
    const struct site_origin *origin = origin_outermost();

    return origin ? origin->call : "";
}

#include "allocator.h"

#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These run before the sanitizers are ready. */
#define EARLY __attribute__((no_sanitize("address", "undefined")))

void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));

enum { DEEPEST_STACK = 48, SEEN_SLOTS = 1 << 18, MOST_IN_A_CALL = 1 << 12 };

static struct code {
    uintptr_t begin, size;
} program, library;

static struct survey *survey;
static uint64_t *seen;
static bool is_surveying, has_failed;
static struct allocation doomed = {.call = -1U}, now = {.call = -1U};
static _Thread_local bool is_in_call;

/* How often each stack has allocated in this call. */
static uint64_t stacks[MOST_IN_A_CALL];

static bool is_new(uint64_t key)
{
    size_t slot = (key * 0x9e3779b97f4a7c15U >> 40) % SEEN_SLOTS;

    while (seen[slot] && seen[slot] != key)
        slot = (slot + 1) % SEEN_SLOTS;
    if (seen[slot])
        return false;
    seen[slot] = key;
    return true;
}

/*
 * Each stack is failed twice: at its first use in a call, and at its second, when a loop has
 * something to undo. A sanitizer's runs are slow, so it takes only stacks with a new frame.
 */
static bool is_worth_failing(const uint64_t *frames, size_t depth)
{
    uint64_t stack = 0, repeats = 0;
    bool has_new_frame = false;

    for (size_t i = 0; i < depth; i++)
        stack = (stack ^ frames[i]) * 0x100000001b3U;
    stacks[now.nth] = stack;
    for (size_t i = 0; i < now.nth && !repeats; i++)
        repeats = stacks[i] == stack;
    if (!SANITIZERS[0])
        return is_new(stack << 1 | repeats);
    for (size_t i = 0; i < depth; i++)
        has_new_frame |= is_new(frames[i] << 1 | repeats);
    return has_new_frame;
}

static bool code_holds(struct code code, const void *address)
{
    return (uintptr_t)address - code.begin < code.size;
}

static bool is_in_libdw(const void *address)
{
    Dl_info info;

    return dladdr(address, &info) && strstr(info.dli_fname, "libdw");
}

/*
 * The library's frames, up to the first of the program's. A callback has none. Nor has libdw,
 * which ends the process when it is short of memory.
 */
static size_t frames_take(uint64_t frames[DEEPEST_STACK])
{
    void *returns[DEEPEST_STACK];
    const int count = backtrace(returns, DEEPEST_STACK);
    size_t depth = 0;
    int i = 0;

    while (i < count && code_holds(program, returns[i]))
        i++;
    for (; i < count && !code_holds(program, returns[i]); i++) {
        if (code_holds(library, returns[i]))
            frames[depth++] = (uintptr_t)returns[i];
        else if (is_in_libdw(returns[i]))
            return 0;
    }
    return depth;
}

static bool allocation_judge(void)
{
    uint64_t frames[DEEPEST_STACK];

    is_in_call = false;
    const size_t depth = frames_take(frames);
    is_in_call = true;
    if (depth == 0 || now.nth == MOST_IN_A_CALL)
        return false;
    if (is_surveying && is_worth_failing(frames, depth))
        survey->allocations[survey->count++] = now;
    if (now.nth++ != doomed.nth || now.call != doomed.call)
        return false;
    errno = ENOMEM;
    return has_failed = true;
}

EARLY static bool must_fail(const void *caller)
{
    return is_in_call && (uintptr_t)caller - program.begin >= program.size && allocation_judge();
}

static void *libc_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset)
{
    return (void *)syscall(SYS_mmap, hint, size, protection, flags, file, offset);
}

#define INTERPOSE(name, libc_name, failure, parameters, arguments)                          \
    void *__interceptor_##name parameters __attribute__((weak));                            \
    void *libc_name parameters;                                                             \
    EARLY void *name parameters                                                             \
    {                                                                                       \
        if (must_fail(__builtin_return_address(0)))                                         \
            return failure;                                                                 \
        return __interceptor_##name ? __interceptor_##name arguments : libc_name arguments; \
    }

INTERPOSE(malloc, __libc_malloc, NULL, (size_t size), (size))
INTERPOSE(calloc, __libc_calloc, NULL, (size_t count, size_t size), (count, size))
INTERPOSE(realloc, __libc_realloc, NULL, (void *old, size_t size), (old, size))
INTERPOSE(aligned_alloc, __libc_memalign, NULL, (size_t alignment, size_t size), (alignment, size))
INTERPOSE(mmap, libc_mmap, MAP_FAILED,
          (void *hint, size_t size, int protection, int flags, int file, off_t offset),
          (hint, size, protection, flags, file, offset))

static int code_find(struct dl_phdr_info *info, size_t size, void *unused)
{
    struct code *code = strstr(info->dlpi_name, "libcuemu") ? &library : NULL;

    (void)size, (void)unused;
    if (!program.size)
        code = &program;
    for (int i = 0; code && i < info->dlpi_phnum; i++) {
        if (info->dlpi_phdr[i].p_flags & PF_X)
            *code = (struct code){info->dlpi_addr + info->dlpi_phdr[i].p_vaddr,
                                  info->dlpi_phdr[i].p_memsz};
    }
    return 0;
}

static void *shared_memory(size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (bytes == MAP_FAILED)
        err(2, "mmap");
    return bytes;
}

struct survey *allocator_start(void)
{
    uint64_t frames[DEEPEST_STACK];

    dl_iterate_phdr(code_find, NULL);
    /* The first one loads the unwinder, and LSan cannot see that the caller is the loader. */
    if (__lsan_disable)
        __lsan_disable();
    frames_take(frames);
    if (__lsan_enable)
        __lsan_enable();
    seen = shared_memory(SEEN_SLOTS * sizeof *seen);
    return survey = shared_memory(sizeof *survey);
}

void allocator_survey(bool is_on)
{
    is_surveying = is_on;
}

void allocator_doom(struct allocation allocation)
{
    doomed = allocation;
}

bool allocator_begin_call(void)
{
    now = (struct allocation){now.call + 1, 0};
    is_in_call = is_surveying || now.call == doomed.call;
    return now.call == doomed.call;
}

void allocator_end_call(void)
{
    is_in_call = false;
}

bool allocator_has_failed(void)
{
    return has_failed;
}

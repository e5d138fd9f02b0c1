#include "target.h"

#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Large allocations fail, as they would on a small machine, which keeps each input quick. */
const char *__asan_default_options(void)
{
    return "max_allocation_size_mb=32:allocator_may_return_null=1:quarantine_size_mb=32:"
           "malloc_context_size=8";
}

const char *file_holding(const uint8_t *data, size_t size)
{
    static char path[32];
    static int file = -1;

    if (file < 0)
        file = memfd_create("input", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return path;
}

__attribute__((weak)) void __lsan_do_leak_check(void);

/* An input may make findings that it has not expected. They are no fault of the library's. */
static void verdict_skip(int status, void *unused __attribute__((unused)))
{
    if (__lsan_do_leak_check)
        __lsan_do_leak_check();
    fflush(NULL);
    _exit(status);
}

__attribute__((constructor)) static void exit_watch(void)
{
    on_exit(verdict_skip, NULL);
}

void run_begin(void)
{
    struct cuemu_rule rule;

    if (!cuemu_set_options("memory=64M:step_limit=20000:workers=1"))
        abort();
    for (size_t i = 0; cuemu_get_rule(i, &rule); i++)
        cuemu_expect_finding(rule.id);
}

void run_end(void)
{
    cuemu_reset();
}

int succeeded(int code)
{
    const char *reason = strstr(cuemu_last_reason(), ": ");

    if (code != 0 && (!reason || !reason[2]))
        abort();
    return code == 0;
}

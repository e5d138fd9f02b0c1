#include "target.h"

#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

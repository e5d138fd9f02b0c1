#include "capped.h"

#include "support/workspace.h"

#include <sys/resource.h>

static void cap(int resource, rlim_t most)
{
    cr_assert_eq(setrlimit(resource, &(struct rlimit){most, most}), 0);
}

void cap_resources(void)
{
    const bool is_sanitized = SANITIZERS[0] != '\0';

    cap(RLIMIT_CPU, is_sanitized ? 30 : 5);
    /* A sanitizer's shadow memory counts as data. */
    if (!is_sanitized)
        cap(RLIMIT_DATA, 512 << 20);
}

void cap_resources_in_workspace(void)
{
    cap_resources();
    workspace_enter();
}

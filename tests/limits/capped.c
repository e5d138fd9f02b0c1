#include "capped.h"

#include "support/workspace.h"

#include <sys/resource.h>

/* Debug builds are several times slower. */
#ifdef NDEBUG
enum { CPU_SECONDS = 5 };
#else
enum { CPU_SECONDS = 30 };
#endif

static void cap(int resource, rlim_t most)
{
    cr_assert_eq(setrlimit(resource, &(struct rlimit){most, most}), 0);
}

void cap_resources(void)
{
    cap(RLIMIT_CPU, CPU_SECONDS);
    /* A sanitizer's shadow memory counts as data. */
    if (!SANITIZERS[0])
        cap(RLIMIT_DATA, 512 << 20);
}

void cap_resources_in_workspace(void)
{
    cap_resources();
    workspace_enter();
}

#include "report/trap.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>

static trap_handler *_Atomic handlers[TRAP_KIND_COUNT];
static struct sigaction previous;

static void fault_pass_on(int number, siginfo_t *info, void *context)
{
    if (previous.sa_flags & SA_SIGINFO) {
        previous.sa_sigaction(number, info, context);
    } else if (previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN) {
        previous.sa_handler(number);
    } else {
        /* A real fault recurs on return. One sent by kill has to be raised again. */
        signal(number, SIG_DFL);
        if (info->si_code <= 0)
            raise(number);
    }
}

static void fault_handle(int number, siginfo_t *info, void *context)
{
    const int error = errno;
    bool retry = false;

    for (size_t kind = 0; kind < TRAP_KIND_COUNT && !retry && info->si_code > 0; kind++) {
        trap_handler *handler = handlers[kind];

        retry = handler && handler((uintptr_t)info->si_addr);
    }
    if (!retry)
        fault_pass_on(number, info, context);
    errno = error;
}

void trap_install(enum trap_kind kind, trap_handler *handler)
{
    static bool installed;

    handlers[kind] = handler;
    if (installed)
        return;
    /* No SA_ONSTACK: a report needs more room than a signal stack usually has. */
    const struct sigaction action = {.sa_sigaction = fault_handle, .sa_flags = SA_SIGINFO};
    installed = sigaction(SIGSEGV, &action, &previous) == 0;
}

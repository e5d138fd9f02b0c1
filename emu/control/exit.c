/* The end of the process: last checks, and the exit status. */
#include "base/options.h"
#include "calls/configure.h"
#include "calls/fault.h"
#include "control/control.h"
#include "control/leaks.h"
#include "gpu/thread.h"
#include "report/finding.h"

#include <pthread.h>

static bool has_parents_objects;

static void process_conclude(int status, void *unused UNUSED)
{
    struct call call;

    if (!configure_has_run())
        return;
    GATE_ENTER(&call, NULL, "exit");
    /* A program that is giving up need not tidy up, unless that is what is being tested. */
    const bool checks_leaks = (status == EXIT_SUCCESS || faults_have_struck()) &&
                              !has_parents_objects && options.check_leaks;

    GATE_SHOW(&call, checks_leaks ? "cuemu_check_leaks" : "run_queued_work", NULL);
    queue_close();
    if (checks_leaks)
        leaks_report();
    gate_conclude_recording(&call);
    gate_report_shortage();
    contexts_shut_down();
    const int verdict = findings_conclude();
    gate_leave(&call);

    /* glibc lets a handler call exit again, and goes on with the handlers that remain. */
    if (status == EXIT_SUCCESS && verdict != EXIT_SUCCESS)
        exit(verdict);
}

static void child_note(void)
{
    has_parents_objects = configure_has_run();
}

/* Registered before the program's own handlers and destructors, so that it runs after them. */
__attribute__((constructor)) static void process_watch(void)
{
    on_exit(process_conclude, NULL);
    pthread_atfork(NULL, NULL, child_note);
}

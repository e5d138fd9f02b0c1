/* Critical sections. Windows lets their misuse pass, and hangs or crashes some time later. */
#include "report/finding.h"
#include "win32/call.h"

/* Unlikely in memory that was never initialised. */
enum { READY_MARK = 0x5ec7104d };

static bool misuse_report(const char *call, const char *what)
{
    LOCK_THIS_BLOCK();

    report_trouble("%s was given a critical section that %s", call, what);
    return false;
}

static bool section_check(const char *call, const CRITICAL_SECTION *section)
{
    return (section && section->ready_mark == READY_MARK) ||
           misuse_report(call, "is not initialised, or was deleted");
}

void InitializeCriticalSection(LPCRITICAL_SECTION section)
{
    if (section)
        *section = (CRITICAL_SECTION){PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, READY_MARK};
    else
        misuse_report(__func__, "is NULL");
}

/* Clean-up code often deletes one that it never got as far as initialising, which is harmless. */
void DeleteCriticalSection(LPCRITICAL_SECTION section)
{
    if (!section || section->ready_mark != READY_MARK)
        return;
    pthread_mutex_destroy(&section->mutex);
    section->ready_mark = 0;
}

void EnterCriticalSection(LPCRITICAL_SECTION section)
{
    if (section_check(__func__, section))
        pthread_mutex_lock(&section->mutex);
}

BOOL TryEnterCriticalSection(LPCRITICAL_SECTION section)
{
    return section_check(__func__, section) && pthread_mutex_trylock(&section->mutex) == 0;
}

void LeaveCriticalSection(LPCRITICAL_SECTION section)
{
    if (section_check(__func__, section) && pthread_mutex_unlock(&section->mutex) != 0)
        misuse_report(__func__, "this thread has not entered");
}

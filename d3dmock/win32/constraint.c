#include "win32/constraint.h"

#include "report/finding.h"

errno_t constraint_violate(const char *call, errno_t error)
{
    LOCK_THIS_BLOCK();

    report_trouble("%s was given %s; on Windows that ends the process", call,
                   error == ERANGE ? "a buffer too small for the result" : "an invalid argument");
    return errno = error;
}

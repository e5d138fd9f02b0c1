/* What is left at the end of a test or of the process. */
#pragma once

#include <stddef.h>

/* Reports all of it, and returns how many things there are. */
size_t leaks_report(void);
/* Writes off the Direct3D objects that exist now. */
void leaks_forget(void);

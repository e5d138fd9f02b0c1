/* A C function that stood in for a kernel, as the accesses that it made. */
#pragma once

void stand_ins_forget(void);

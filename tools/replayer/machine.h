/* The real libraries of the system that the program is built for: gpu/ or windows/. */
#pragma once

#include "replay/replay.h"

enum { EXIT_NO_ANSWER = 2, EXIT_CRASHED = 3 };

/* Loads the libraries, and starts none. NULL, with a message, if the machine is of no use. */
const struct replay_backend *machine_open(void);
/* The card, the driver and the system. NULL, with a message, if there is no card. */
const char *machine_describe(void);

/* NULL if it is not there. */
void *library_open(const char *name);
trace_function library_symbol(void *library, const char *symbol);

/* Where a CUDA toolkit is unless CUDA_PATH says otherwise, and its libNVVM from there. */
extern const char usual_toolkit[], toolkit_nvvm[];

/* Prints "cuemu-replay: message". */
void complain(const char *format, ...) PRINTF_LIKE(1);

/*
 * NVIDIA's two libraries, and cuemu's for its Direct3D. All three export the same names, so none is
 * linked, and none sees another's symbols.
 */
#pragma once

#include "format/api.h"
#include "format/schema.h"

/* False, with a message, if one is missing or is not what it is called. */
bool libraries_open(void);
/* The runtime's and the driver's come from NVIDIA, and the rest from cuemu. NULL with an excuse. */
trace_function libraries_find(enum trace_library library, const char *symbol);
/* The same for a function that the back end cannot do without. Ends the process if it is missing.
 */
trace_function libraries_require(enum trace_library library, const char *symbol);
const char *libraries_driver_version(void);

#define SYMBOL_TEXT(name) #name
#define REQUIRED(library, name) ((__typeof__(&name))libraries_require(library, SYMBOL_TEXT(name)))
#define DRIVER(name) REQUIRED(TRACE_DRIVER, name)
#define RUNTIME(name) REQUIRED(TRACE_RUNTIME, name)
#define MOCK(name) REQUIRED(TRACE_CONTROL, name)

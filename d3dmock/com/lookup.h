/* From the pointers that callers pass to the objects behind them. */
#pragma once

#include "com/class.h"

/*
 * The object behind a pointer from a caller, which is never dereferenced. `role` names the
 * argument in the reason. Gives NULL, with the reason set, for NULL, a wild pointer, another class
 * or a released object, which it also reports. A `class` of NULL takes any.
 */
void *com_from_pointer(const void *pointer, const struct com_class *class, const char *role);
/* The same, for a pointer that must be to that interface or to one derived from it. */
void *com_from_interface(const void *pointer, const IID *iid, const char *role);

/* Makes DEFINE_GUID define, and not only declare, from here on. */
#ifndef INITGUID
#define INITGUID
#endif
#include <guiddef.h>

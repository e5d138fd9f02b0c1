/* The built-in calls. Each is defined beside the state that it works on. */
#pragma once

#include "calls/table.h"
#include "format/api.h"

#define BUILT_IN(result, name, ...) result name(CALL_PARAMETERS(__VA_ARGS__));
#include "format/built_in.def"
#undef BUILT_IN

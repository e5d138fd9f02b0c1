#include "record/state.h"

struct recorder recorder;
_Thread_local struct recorded_call *current_call;

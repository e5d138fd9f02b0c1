/* What a pointer is, for a recording or a replay. It reports nothing and changes no reason. */
#pragma once

#include "com/class.h"

/* NULL unless `pointer` is to an object that is alive or in quarantine. */
const struct com_face *com_face_peek(const void *pointer);

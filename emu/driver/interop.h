/* How each generation of interop call names a part of a resource. */
#pragma once

#include "gpu/interop.h"

#define FACE_PART(face, level) ((struct interop_part){face, level})
#define SUBRESOURCE_PART(subresource) ((struct interop_part){0, subresource})
#define WHOLE_PART ((struct interop_part){0, 0})

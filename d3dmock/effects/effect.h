/*
 * Direct3D 10 effects. Like Microsoft's, they use the device only through its public interface.
 * A look-up that finds nothing gives an object whose IsValid is false, never NULL.
 */
#pragma once

#include "generated/effects.h"
#include "hlsl/outline.h"

/* Each list has the invalid object after its last real one. */
struct effect {
    struct com_object object;
    ID3D10Device *device;
    struct outline outline;
    struct variable **variables;
    size_t variable_count;
    struct technique **techniques;
    struct pass **passes;
    bool is_optimized;
};

/* Fails with a reason that names `what`, for a method of an invalid object. */
HRESULT effect_fail_invalid(const char *what);
/* Optimize takes away all names: this then gives NULL, and the next false. */
const char *effect_name(const struct effect *effect, const char *name);
bool effect_name_equals(const struct effect *effect, const char *own, const char *wanted);

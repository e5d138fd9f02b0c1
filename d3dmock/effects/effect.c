#include "effects/effect.h"

HRESULT effect_fail_invalid(const char *what)
{
    return com_fail(E_FAIL, "this is the invalid %s that a failed look-up returns", what);
}

const char *effect_name(const struct effect *effect, const char *name)
{
    return effect->is_optimized ? NULL : name;
}

bool effect_name_equals(const struct effect *effect, const char *own, const char *wanted)
{
    return effect_name(effect, own) && wanted && strcmp(own, wanted) == 0;
}

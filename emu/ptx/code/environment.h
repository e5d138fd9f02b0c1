/* Shields the emulated arithmetic from the caller's rounding, flush and trap settings. */
#pragma once

#include <fenv.h>

static inline void environment_enter(fenv_t *saved)
{
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
}

static inline void environment_leave(const fenv_t *saved)
{
    fesetenv(saved);
}

/* Which resources Direct3D 9 agrees to create, and the storage that each one needs. */
#pragma once

#include "d3d9/resources.h"

/* May give D3DOK_NOAUTOGEN. */
HRESULT recipe9_check(const struct recipe9 *recipe, bool is_ex, const HANDLE *shared);
/* For a recipe that has passed. It leaves out the type name. */
struct resource_desc recipe9_describe(const struct recipe9 *recipe);

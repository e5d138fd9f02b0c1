/* Which resources Direct3D 9 agrees to create, and the storage that each one needs. */
#pragma once

#include "d3d9/caps.h"

enum { CUBE_FACES = 6 };

/* The arguments of a Create method. */
struct recipe9 {
    D3DRESOURCETYPE type;
    UINT width, height, depth, levels; /* a buffer has only a width, in bytes */
    DWORD usage;
    D3DFORMAT format;
    D3DPOOL pool;
    D3DMULTISAMPLE_TYPE multisampling;
    DWORD quality, fvf;
    bool is_lockable;
    bool is_implicit; /* the device made it for itself, so it lives at a count of zero */
};

/* May give D3DOK_NOAUTOGEN. */
HRESULT recipe9_check(const struct recipe9 *recipe, bool is_ex, const HANDLE *shared);
/* For a recipe that has passed. It leaves out the type name. */
struct resource_desc recipe9_describe(const struct recipe9 *recipe);

const char *pool9_name(D3DPOOL pool);

/* How Direct3D 9 methods answer. */
#pragma once

#include "generated/d3d9.h"

#define INVALID_CALL(...) com_fail(D3DERR_INVALIDCALL, __VA_ARGS__)
#define NOT_AVAILABLE(...) com_fail(D3DERR_NOTAVAILABLE, __VA_ARGS__)

/* Stores a result for the caller. `value` is evaluated only if there is a place for it. */
#define GIVE(output, value) ((output) ? (*(output) = (value), D3D_OK) : result9_no_output())

HRESULT result9_no_output(void);
/* Fails if `pointer` is NULL. */
HRESULT result9_given(const void *pointer, const char *role);
/* Fails unless `index` is below `count`. */
HRESULT result9_in_range(uint64_t index, uint64_t count, const char *role);
HRESULT result9_from_status(enum status status);

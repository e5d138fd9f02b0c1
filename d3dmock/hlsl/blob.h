/* ID3DBlob: a counted run of bytes. */
#pragma once

#include "com/com.h"

/* A copy of `bytes`, or zeroes if that is NULL. */
HRESULT blob_create(const void *bytes, size_t size, ID3DBlob **created);

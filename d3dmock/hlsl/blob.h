/* ID3DBlob: a counted run of bytes. */
#pragma once

#include "com/com.h"

/* A copy of `bytes`, or zeroes if that is NULL. */
HRESULT blob_create(const void *bytes, size_t size, ID3DBlob **created);

/* For a blob that blob_create has just made. Unlike its methods, these keep the reason. */
void *blob_bytes(ID3DBlob *blob);
size_t blob_size(ID3DBlob *blob);
void blob_release(ID3DBlob *blob);

/* What the expressions in notes.txt use. */
#pragma once

#include "base/util.h"
#include "format/api.h"

#define NOT_NEGATIVE(count) ((count) > 0 ? (uint64_t)(count) : 0)
#define AT(pointer) ((pointer) ? *(pointer) : 0)
#define SUBRESOURCES(desc, layers, extents) \
    ((desc) ? subresource_count((desc)->MipLevels, layers, extents) : 0)

/* `extents` is the width, height and depth joined by |. */
int64_t subresource_count(UINT levels, UINT layers, UINT extents);
int64_t primitive_bytes(D3DPRIMITIVETYPE type, UINT count, UINT stride);
int64_t capped_product(uint64_t count, uint64_t size);

size_t vertex_elements_length(const void *elements, size_t most);
size_t shader_tokens_length(const void *elements, size_t most);
size_t shader_macros_length(const void *elements, size_t most);

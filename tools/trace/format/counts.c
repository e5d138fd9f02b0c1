#include "format/counts.h"

int64_t capped_product(uint64_t count, uint64_t size)
{
    uint64_t product;

    return __builtin_mul_overflow(count, size, &product) ? INT64_MAX
                                                         : (int64_t)min_u64(product, INT64_MAX);
}

int64_t subresource_count(UINT levels, UINT layers, UINT extents)
{
    return capped_product(levels ? levels : 32 - (UINT)__builtin_clz(extents | 1), layers);
}

int64_t primitive_bytes(D3DPRIMITIVETYPE type, UINT count, UINT stride)
{
    static const struct {
        unsigned each, extra;
    } vertices[] = {
        [D3DPT_POINTLIST] = {1, 0},    [D3DPT_LINELIST] = {2, 0},      [D3DPT_LINESTRIP] = {1, 1},
        [D3DPT_TRIANGLELIST] = {3, 0}, [D3DPT_TRIANGLESTRIP] = {1, 2}, [D3DPT_TRIANGLEFAN] = {1, 2},
    };

    if ((size_t)type >= ARRAY_SIZE(vertices) || count == 0)
        return 0;
    return capped_product((uint64_t)count * vertices[type].each + vertices[type].extra, stride);
}

size_t vertex_elements_length(const void *elements, size_t most)
{
    for (size_t i = 0; i < most; i++) {
        if (((const D3DVERTEXELEMENT9 *)elements)[i].Stream == 0xff)
            return i + 1;
    }
    return 0;
}

/* An instruction may hold the end token as data. The emulator checks each step of its own walk. */
size_t shader_tokens_length(const void *elements, size_t most)
{
    const DWORD *tokens = elements;
    const DWORD version = most ? tokens[0] >> 16 : 0;

    if (version != 0xfffe && version != 0xffff)
        return most > 0;
    for (size_t i = 1; i < most; i++) {
        if (tokens[i] == D3DSIO_END)
            return i + 1;
    }
    return 0;
}

size_t shader_macros_length(const void *elements, size_t most)
{
    for (size_t i = 0; i < most; i++) {
        if (!((const D3D_SHADER_MACRO *)elements)[i].Name)
            return i + 1;
    }
    return 0;
}

#include "hlsl/bytecode.h"

struct bytecode bytecode_header(size_t text_size)
{
    return (struct bytecode){
        .magic = {'D', 'X', 'B', 'C'},
        .checksum = "cuemu, no code",
        .version = 1,
        .size = (DWORD)(sizeof(struct bytecode) + text_size),
    };
}

bool bytecode_find_text(const void *bytes, size_t size, const char **text, size_t *text_size)
{
    if (!bytes || size < sizeof(struct bytecode))
        return false;
    *text = (const char *)bytes + sizeof(struct bytecode);
    *text_size = size - sizeof(struct bytecode);

    const struct bytecode expected = bytecode_header(*text_size);
    return memcmp(bytes, &expected, sizeof expected) == 0;
}

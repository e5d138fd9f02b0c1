/* What "compiled" code is here: a DXBC container with no chunks, and for an effect its text. */
#pragma once

#include "com/com.h"

struct bytecode {
    char magic[4];
    BYTE checksum[16];
    DWORD version, size, chunk_count;
};

/* The header for code that has `text_size` bytes after it. */
struct bytecode bytecode_header(size_t text_size);
/* False if these are not bytes that this mock compiled. */
bool bytecode_find_text(const void *bytes, size_t size, const char **text, size_t *text_size);

/* Zeroed host memory that costs nothing until it is first used. */
#pragma once

#include "base/status.h"

struct storage {
    uint8_t *bytes; /* NULL until committed */
    size_t size;
    bool owns_pages;  /* page-aligned and sharing no page, so that it can be protected */
    bool is_borrowed; /* the program's own memory, which it frees itself */
};

enum status storage_commit(struct storage *storage);
void storage_release(struct storage *storage);
/* The size with the rest of the last page. */
size_t storage_page_span(const struct storage *storage);

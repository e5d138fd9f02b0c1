/*
 * The pointers and arrays through which a registration is reached. Each map gets other ones than
 * the maps just before it, and than the first, so that a kept one is recognisably stale.
 */
#pragma once

#include "gpu/region.h"

enum window_form { WINDOW_POINTER, WINDOW_POINTER_32, WINDOW_ARRAY, WINDOW_MIPMAP };

struct windows {
    struct window_ring *rings;
};

struct window_request {
    enum window_form form;
    struct context *context;
    struct resource *resource;
    uint32_t index;
    unsigned array_flags;
    struct mapping *mapping;
};

/* The same request gives the same address throughout one map. */
enum status windows_open(struct windows *windows, const struct window_request *request,
                         uint64_t *address);
void windows_free(struct windows *windows);

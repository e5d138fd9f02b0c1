/* Every handle and COM pointer that callers hold. Nothing is used before it is found here. */
#pragma once

#include "base/hash.h"
#include "base/status.h"

enum handle_kind {
    HANDLE_GRAPHICS_FACE,
    HANDLE_CONTEXT,
    HANDLE_STREAM,
    HANDLE_EVENT,
    HANDLE_REGISTRATION,
    HANDLE_TEXTURE,
    HANDLE_SURFACE,
    HANDLE_REFERENCE,
    HANDLE_MODULE,
    HANDLE_FUNCTION,
    HANDLE_HEAP,
    HANDLE_WINDOW,
    HANDLE_KERNEL_OBJECT,
    HANDLE_SHARED_RESOURCE,
    HANDLE_TOMBSTONE,
};

/* Embedded in the object that it names. */
struct handle {
    uint64_t key;
    enum handle_kind kind;
    UT_hash_handle hh;
};

/* A key that is never given twice and is not an address. */
uint64_t registry_new_key(void);

enum status registry_add(struct handle *handle, enum handle_kind kind, uint64_t key);
void registry_remove(struct handle *handle);
struct handle *registry_find(uint64_t key, enum handle_kind kind);

#define HANDLE_KEY(pointer) ((uint64_t)(uintptr_t)(pointer))
#define HANDLE_POINTER(key) ((void *)(uintptr_t)(key))

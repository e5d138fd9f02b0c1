/* Keys are one aligned word, so a multiplication spreads them as well as the default hash does. */
#define HASH_FUNCTION(key, length, hash) \
    ((hash) = (unsigned)((*(const uint64_t *)(key)*0x9e3779b97f4a7c15u) >> 32))

#include "base/registry.h"

static struct handle *handles;

uint64_t registry_new_key(void)
{
    static uint64_t last = 0x0c0de00000000000;

    return last += 16;
}

enum status registry_add(struct handle *handle, enum handle_kind kind, uint64_t key)
{
    handle->key = key;
    handle->kind = kind;
    HASH_ADD(hh, handles, key, sizeof handle->key, handle);
    return HASH_ADDED(handle) ? STATUS_OK : fail_no_memory();
}

void registry_remove(struct handle *handle)
{
    HASH_DELETE(hh, handles, handle);
}

struct handle *registry_find(uint64_t key, enum handle_kind kind)
{
    struct handle *handle;

    HASH_FIND(hh, handles, &key, sizeof key, handle);
    return handle && handle->kind == kind ? handle : NULL;
}

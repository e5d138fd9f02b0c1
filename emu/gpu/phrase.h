/* How reports name whoever made an access. */
#pragma once

#include "gpu/queue.h"
#include "ptx/ptx.h"
#include "resource/resource.h"

struct phrase {
    char text[320];
};

/* "kernel NAME (block, thread, line)", or the call's name when `kernel` is NULL. */
struct phrase phrase_for_actor(const struct work *work, const char *kernel,
                               const struct ptx_place *place);
/* Whether `a` is in an earlier block, which makes reports the same at any worker count. */
bool place_precedes(const struct ptx_place *a, const struct ptx_place *b);
const char *access_verb(enum access access);

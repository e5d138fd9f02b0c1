/* Notices two threads that use one immediate context at once, although the gate serialises them. */
#pragma once

#include "report/site.h"

struct last_use {
    const void *thread;
    uint64_t departure;
    const struct site *cuda_site; /* NULL when the use was Direct3D's own */
};

/* Before waiting for the lock, and before releasing it. */
void overlap_note_arrival(void);
void overlap_note_departure(void);

/* Replaces `last` with the current call. True if that use ended after this call began. */
bool overlap_take_turn(struct last_use *last, const struct site *cuda_site);

/* Contexts, streams, events and the last error. */
#pragma once

#include "generate/model.h"

/* "cuda" or "cu", for the calls that the two libraries spell alike. */
const char *library_pick(void);
void context_enter(unsigned context);
/* A stream of the current context, with nothing running beside it. Settle it after the call. */
const char *stream_pick(void);
void stream_settle(const char *stream);
void streams_step(void);

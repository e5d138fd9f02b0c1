/* Running out of memory ends the recording, and the program goes on. */
#pragma once

#include "record/state.h"

#include <setjmp.h>

extern _Thread_local jmp_buf *shortage_escape;

/*
 * Every way into the recorder passes through this. A failed allocation jumps out of `statement`,
 * so what the recorder owns must always be where its _forget functions find it.
 */
#define UNLESS_SHORT(statement)                 \
    do {                                        \
        jmp_buf *const outer = shortage_escape; \
        jmp_buf here;                           \
                                                \
        if (recorder.is_short)                  \
            break;                              \
        shortage_escape = &here;                \
        if (setjmp(here) == 0) {                \
            statement;                          \
        }                                       \
        shortage_escape = outer;                \
    } while (0)

/* For trace_shortage_handler. It returns if this thread is not in the recorder. */
void shortage_handle(void);

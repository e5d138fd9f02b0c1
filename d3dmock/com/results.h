/* HRESULT codes: their names, and failing with a reason. */
#pragma once

#include "base/util.h"

#include <windows.h>

/* NULL for a code with no name here. */
const char *result_name(int32_t result);
bool result_from_name(const char *name, int32_t *result);

/* Sets the reason for the failing call, and returns `result`. */
HRESULT com_fail(HRESULT result, const char *format, ...) PRINTF_LIKE(2);
/* A method that returns no code has refused to act, for the reason that is set. */
void com_note_refusal(void);

/* Returns from the calling method when `expression` is a failure. */
#define TRY_RESULT(expression)              \
    do {                                    \
        const HRESULT tried = (expression); \
        if (FAILED(tried))                  \
            return tried;                   \
    } while (0)

/* Checks the reason for the latest failure. Only for files that include cuemu.h. */
#pragma once

#include <string.h>

#define EXPECT_REASON(words) \
    cr_expect(strstr(cuemu_last_reason(), words), "'%s' is not in: %s", words, cuemu_last_reason())

/* Bytes as hexadecimal digits. It is inline, and written so that compilers vectorise it. */
#pragma once

#include "base/util.h"

static inline uint8_t trace_hex_digit(uint8_t nibble)
{
    return (uint8_t)(nibble + '0' + (nibble > 9 ? 'a' - '0' - 10 : 0));
}

static inline void trace_hex_encode(char *restrict digits, const uint8_t *restrict bytes,
                                    size_t size)
{
    for (size_t i = 0; i < size; i++) {
        digits[2 * i] = (char)trace_hex_digit(bytes[i] >> 4);
        digits[2 * i + 1] = (char)trace_hex_digit(bytes[i] & 15);
    }
}

/*
 * What Win32 functions share. They take the lock but stay outside the gate: a window procedure
 * runs inside them, and its own calls must not count as nested ones.
 */
#pragma once

#include "base/lock.h"
#include "base/util.h"

#include <windows.h>

static inline void lock_release_at_end(const bool *held UNUSED)
{
    lock_release();
}

/* Holds the lock until the enclosing block ends. */
#define LOCK_THIS_BLOCK() \
    __attribute__((cleanup(lock_release_at_end), unused)) const bool held = (lock_acquire(), true)

/* Sets the last error, keeps the reason as this thread's last failure, and returns FALSE. */
BOOL win32_fail(const char *call, DWORD error, const char *format, ...) PRINTF_LIKE(3);
BOOL win32_fail_no_memory(const char *call);

/* Defines NAMEW as NAMEA, for a function whose arguments hold no text. */
#define SAME_WHEN_WIDE(name) __typeof__(name##A) name##W __attribute__((alias(#name "A")))

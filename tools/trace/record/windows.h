/* Win32 calls are not recorded. Direct3D needs a window's size, and when it or a handle ends. */
#pragma once

#include "record/names.h"

/* NULL if it is not a window. */
struct entry *window_introduce(uint64_t key, const struct trace_type *type);
/* Follows a handle that has just been named, if CloseHandle can close it. */
void handle_follow(struct entry *entry);
/* Writes what has become of those windows and handles. */
void windows_update(void);
void windows_forget(void);

/* Running a window's procedure, on the thread that owns the window. All of this needs the lock. */
#pragma once

#include "win32/window_table.h"

/* Whether the window belongs to another thread that is still running. */
bool window_is_foreign(const struct window *window);

/*
 * For a foreign window, waits until its thread looks for messages. The procedure runs without the
 * lock, so `window` may be gone afterwards.
 */
LRESULT window_send(const struct window *window, UINT message, WPARAM wparam, LPARAM lparam);

/* Answers what other threads are sending to this one's windows. */
void sent_messages_answer(void);

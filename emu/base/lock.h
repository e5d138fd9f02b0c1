/* The one lock that guards all emulator state. It is re-entrant, as COM calls back into callers. */
#pragma once

#include <stdbool.h>
#include <time.h>

void lock_acquire(void);
bool lock_try_acquire(void);
void lock_release(void);

/* Lets other threads in while foreign code runs. Pass the result to lock_resume. */
unsigned lock_suspend(void);
void lock_resume(unsigned depth);

/*
 * Sleeps, unlocked, until lock_notify or `deadline` (CLOCK_MONOTONIC; NULL is never). False means
 * that the deadline passed. Callers recheck their condition, since all waiters share one signal.
 */
bool lock_wait(const struct timespec *deadline);
void lock_notify(void);
struct timespec lock_deadline_after(unsigned milliseconds);

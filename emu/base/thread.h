/* The threads that cuemu runs for itself. */
#pragma once

/* Starts detached threads that call `run`, and gives how many of the `count` could be started. */
unsigned threads_start(void (*run)(void), unsigned count);

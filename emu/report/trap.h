/* Explains the segmentation faults that come from memory which we made inaccessible. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum trap_kind { TRAP_UNLOCKED_STORAGE, TRAP_DEVICE_ADDRESS, TRAP_KIND_COUNT };

/* Runs in the signal handler. True retries the access; false passes the fault on. */
typedef bool trap_handler(uintptr_t address);

void trap_install(enum trap_kind kind, trap_handler *handler);

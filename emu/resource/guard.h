/* Protects a resource's bytes while it is unlocked, so that an old lock pointer is caught. */
#pragma once

struct resource;

void guard_raise(struct resource *resource);
void guard_drop(struct resource *resource);

/* Lets the emulator itself at the bytes until guard_restore, at the end of the call. */
void guard_lift(struct resource *resource);
void guard_restore(void);

/* Reports the accesses that the fault handler has seen, as it cannot report them itself. */
void guard_report_trespass(void);

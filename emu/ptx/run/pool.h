/* Host threads, started when first needed. A forked child starts its own. */
#pragma once

typedef void pool_task(void *context, unsigned number);

unsigned pool_cpu_count(void);

/* Says what the helpers are to do, should they be wanted. It wakes none. */
void pool_set_task(pool_task *task, void *context);
/* Offers the task to helpers numbered 1 to `count`. Any that are slow to wake may miss it. */
void pool_begin(unsigned count);
/* Withdraws the offer, and waits for the helpers that took it. */
void pool_end(void);

/* Numbers the program's threads. The number of one that has ended is given again. */
#pragma once

/* Writes that the next calls are this thread's, unless the last one was too. */
void thread_announce(void);
void threads_forget(void);

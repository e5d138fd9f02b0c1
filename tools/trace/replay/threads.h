/* Each thread of the trace is a real one, since contexts and errors belong to threads. */
#pragma once

#include "replay/state.h"

/* Only the thread whose turn it is runs, and it reads the trace itself. */
struct thread {
    pthread_t id;
    pthread_cond_t wake;
    bool is_started, is_dismissed;
};

/* Gives the main thread, which is the caller and has the turn. */
struct thread *threads_open(void);
void threads_close(void);
/* The one that the next statement is for; the main one once the replay is over. */
struct thread *thread_wanted(void);
void turn_give(struct thread *thread);
/* False if the thread is to end instead. */
bool turn_await(struct thread *self);

/* Runs other programs, with no shell in between. */
#pragma once

/*
 * Looks argv[0] up in PATH, runs it and waits. Returns its exit status, 128 plus the signal that
 * ended it, or -1 with errno set when it could not be started.
 */
int process_run(const char *const *argv);

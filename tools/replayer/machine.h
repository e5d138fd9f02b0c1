/* The real libraries of the system that the program is built for: gpu/ or windows/. */
#pragma once

#include "replay/replay.h"

/* Loads the libraries, and starts none. NULL, with a message, if the machine is of no use. */
const struct replay_backend *machine_open(void);
/* The card, the driver and the system. NULL, with a message, if there is no card. */
const char *machine_describe(void);

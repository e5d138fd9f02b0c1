/* Puts options into force. */
#pragma once

#include "base/status.h"

/* Reads CUEMU_OPTIONS, the first time only. A bad option ends the process with status 2. */
void configure_once(void);
bool configure_has_run(void);
/* Applies `text` over the options in force. A failure leaves them as they were. */
enum status configure(const char *text);
enum status configure_from_trace(const char *text);
/* Goes back to the defaults and CUEMU_OPTIONS. */
enum status configure_from_environment(void);

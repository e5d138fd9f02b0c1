/* How the recorder hears of what happens inside a call. */
#pragma once

void watchers_attach(void);
void watchers_detach(void);

/* Device code as a compiler hands it to the runtime. The runtime keeps all that it is given. */
#pragma once

/* Tells the runtime that the modules so far have all their symbols. */
void modules_complete(void);
/* Takes them all back. */
void modules_forget(void);

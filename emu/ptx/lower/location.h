/* Follows the .loc directives, which give the lines of the source. */
#pragma once

#include "ptx/lower/body.h"

/* Reads the rest of the directive, which is on `ptx_line`. */
void location_read(struct body *body, u32 ptx_line);

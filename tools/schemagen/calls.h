/* Writes the schema's calls. */
#pragma once

#include "declarations.h"

void calls_add_rows(const struct member *rows);
/* An exported Direct3D function. */
void calls_add_function(const char *name);
/* The methods of an interface, and of each of its bases. */
void calls_add_interface(const char *name);
/* Sorts them into their table. */
void calls_write(void);

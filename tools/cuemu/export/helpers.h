/* The functions of helpers.c.in, of which a program gets those that it uses. */
#pragma once

#include "base/util.h"

#include <stdio.h>

/* Has the program define it, and gives its name back. */
const char *helper(const char *name);
bool helper_exists(const char *name);
void helpers_write(FILE *file);

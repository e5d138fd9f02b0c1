/* Joins the functions into one array of operations, with rows and pcs in place of names. */
#pragma once

#include "ptx/compile/program.h"

void program_link(struct program *program);

/* Initial values of global and constant variables. */
#pragma once

#include "ptx/load/module.h"

/* Reads what follows the '=' of a variable. */
void initializer_read(struct lexer *lexer, struct variable *variable);
/* Once the whole module is read: checks the names that initial values mention. */
void initializer_check(const struct lexer *lexer, struct ptx_module *module);

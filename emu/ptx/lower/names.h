/* Declares names, finds them, and gives variables their places. */
#pragma once

#include "ptx/lower/body.h"

struct name *name_declare(struct body *body, struct scope *scope, const struct token *token,
                          enum name_kind kind);
const struct name *name_find(struct body *body, const struct token *token);
void declare(struct body *body, const struct declaration *declaration);
void declare_in_frame(struct body *body, const struct declaration *declaration);
void declare_kernel_parameters(struct body *body);
/* In the name's own state space. */
value name_address(struct body *body, const struct name *name, s64 offset);

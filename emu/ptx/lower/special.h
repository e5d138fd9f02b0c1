/* The special registers, %tid and its kin. */
#pragma once

#include "ptx/lower/body.h"

value lane_number(struct body *body);
bool special_parse(struct body *body, const struct token *token, struct operand *operand);

/* The documented first value of each state, and the predefined state blocks that it is in. */
#pragma once

#include "d3d9/state.h"

void values9_set_defaults(struct values9 *values, bool has_depth_buffer);
/* Chooses the values and slots of a predefined block. Lights are left to the caller. */
void state_block9_choose_type(struct state_block9 *block, D3DSTATEBLOCKTYPE type);

/* Direct3D alone. What a call that may fail would give has no name, and so is never used. */
#pragma once

#include "generate/model.h"

void direct3d_step(void);

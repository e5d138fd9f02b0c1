/* A call, with the lines that name and check its outputs. */
#pragma once

#include "export/state.h"

void call_export(const struct replay_step *step);

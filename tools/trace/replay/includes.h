/* The files that a shader's source includes, given to the next call by include_file. */
#pragma once

#include "format/api.h"

extern ID3DInclude includer;
void includes_forget(void);

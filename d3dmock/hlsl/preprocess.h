/* As much of the preprocessor as it takes to see what an effect declares. */
#pragma once

#include "com/com.h"

/*
 * Gives the lexemes of the active text, one a line, for the caller to free. A macro with
 * parameters is replaced by its body as it stands: its arguments follow, so no name is lost.
 */
enum status hlsl_preprocess(const char *text, size_t size, const D3D_SHADER_MACRO *defines,
                            ID3DInclude *include, char **lexemes);

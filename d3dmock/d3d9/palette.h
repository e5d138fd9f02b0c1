/* Texture palettes. They are stored and given back, and nothing is drawn with them. */
#pragma once

struct palette9;

void palettes9_free(struct palette9 *palettes);

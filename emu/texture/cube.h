/* The geometry of cube maps. */
#pragma once

#include "texture/strip.h"

enum { CUBE_FACES = 6 };

/* Returns the face that a direction points at, and normalised coordinates on it. */
unsigned cube_project(const float direction[3], float place[2]);
/* How far a step moves a direction over the cube's surface, in face widths along each axis. */
void cube_measure_step(const float direction[3], const float step[3], float distance[3]);
/* The address of texel (x, y), one step past an edge of a face; `layer` is that face's. */
uintptr_t cube_find_neighbour(const struct texture_level *level, unsigned texel_bytes,
                              uint32_t layer, int32_t x, int32_t y);

/* Reads a request: what holds for all lanes, and where each lane samples. */
#pragma once

#include "texture/strip.h"

/* False when there is no texture that the instruction can read, so that it gives zero. */
bool plan_make(struct plan *plan, const struct texture *texture,
               const struct texture_request *request);

/* Lanes past `count` sample the origin. */
void strip_load(struct strip *strip, const struct plan *plan, unsigned first, unsigned count);

/*
 * Anisotropic filtering averages several samples along a line. Moves a loaded strip to one of them
 * and gives each lane's share of it. Returns false when no lane has that many.
 */
bool strip_move_to_sample(struct strip *strip, const struct plan *plan, unsigned first,
                          unsigned count, unsigned sample, float shares[STRIP_LANES]);

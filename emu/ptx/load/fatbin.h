/* Finds the PTX in whatever a compiler embedded or a user loaded. */
#pragma once

#include "ptx/load/arena.h"

/* A NUL-terminated copy in the arena, on which it gives up if the image is bad. */
const char *text_from_image(struct arena *arena, const void *image, size_t size);

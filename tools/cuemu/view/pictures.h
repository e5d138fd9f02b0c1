/* Thumbnails, as PNG in base64. Each content is kept once. */
#pragma once

#include "common/json.h"

#include <cuemu/inspect.h>

enum { NO_PICTURE = -1 };

/* Its index in the summary's "pictures". NO_PICTURE for padding in which nothing is written. */
int picture_add(json_t *summary, const struct cuemu_object *object, bool is_padding);
/* Whether there are as many as a page should have. */
bool pictures_are_plenty(void);

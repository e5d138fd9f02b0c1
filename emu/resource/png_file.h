/* Pictures in PNG files. */
#pragma once

#include "resource/picture.h"

enum status picture_save(const struct picture *picture, const char *path);
/* Fails, naming the worst texel, if a channel is more than `tolerance` from the file's. */
enum status picture_compare(const struct picture *picture, const char *path, unsigned tolerance);

/* The generators run inside a build, so any trouble ends them. */
#pragma once

#include <err.h>
#include <stdlib.h>

#define stop(...) errx(EXIT_FAILURE, __VA_ARGS__)

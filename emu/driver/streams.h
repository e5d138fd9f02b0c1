/* Finding a stream, for both APIs. */
#pragma once

#include "gpu/stream.h"

#include <cuda.h>

/* Finds any context's stream. A default stream needs a current context. */
enum status stream_from_handle(CUstream handle, struct stream **stream);

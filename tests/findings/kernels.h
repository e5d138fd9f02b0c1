/* Launches that the tests use rightly and wrongly. All work on 32-bit words. */
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets `width` words in each of `height` rows. */
void launch_fill(void *first, size_t pitch, unsigned width, unsigned height, unsigned value,
                 cudaStream_t stream);
/* Sets `count` words that are `stride` words apart. */
void launch_scatter(void *first, unsigned stride, unsigned count, cudaStream_t stream);
void launch_increment(void *first, unsigned count);
void launch_read(const void *first, unsigned count, cudaStream_t stream);
void launch_shared_store(int index);
/* Stores into the second of two shared arrays of 16 words. */
void launch_neighbour_store(int index);
/* Stores into 16 words from malloc. */
void launch_heap_store(unsigned index, bool frees_first);
void launch_surface_store(cudaSurfaceObject_t surface, int x_bytes);
/* Stores the word that it fetches in `out`. */
void launch_linear_fetch(cudaTextureObject_t texture, int index, void *out);
void launch_texture_read(cudaTextureObject_t texture, float x, float y);

#ifdef __cplusplus
}
#endif

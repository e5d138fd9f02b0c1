#pragma once

#include <cuda_runtime.h>

struct Image {
    unsigned *texels;
    int width, height;
    size_t pitch;
};

// Each writes x + 1000 * y, and takes the pitch in its own way.
void number_by_bytes(const Image &image);
void number_by_elements(const Image &image);
void number_by_struct(const Image &image);
void number_by_symbol(const Image &image);

void double_words(unsigned *words, int count, cudaStream_t stream);
// Adds to a managed variable that starts at 40, and returns it.
int add_to_managed(int amount);
// Samples texel 1.25 of an array through a texture reference.
float sample_reference(cudaArray_t array, cudaTextureFilterMode filter);

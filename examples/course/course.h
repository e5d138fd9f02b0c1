// The scaffolding of the course, so that each step shows only its own subject.
#pragma once

#include "must.h"

#include <cuda_d3d9_interop.h>
#include <cuda_runtime.h>
#include <d3d9.h>

// A Direct3D 9 device. What it creates has one reference, the caller's, and 4 bytes a texel.
class Direct3D
{
public:
    Direct3D();
    ~Direct3D();
    Direct3D(const Direct3D &) = delete;
    Direct3D &operator=(const Direct3D &) = delete;

    IDirect3DResource9 *vertex_buffer(unsigned words);
    IDirect3DResource9 *texture(unsigned width, unsigned height);
    IDirect3DResource9 *cube_map(unsigned edge);
    HRESULT present();
    HRESULT reset();

    IDirect3DDevice9 *device = nullptr;
};

// A 32-bit word of a subresource, as Direct3D sees it.
unsigned word_at(IDirect3DResource9 *resource, size_t index, unsigned subresource = 0);

// Stops the program, saying what was expected, unless the two are equal.
void expect(const char *what, unsigned actual, unsigned expected);

// Kernels
void fill(void *words, unsigned count, unsigned value, cudaStream_t stream = nullptr);
void add(void *words, unsigned count, unsigned value, cudaStream_t stream = nullptr);
// Upright stripes, ten texels wide. The first is black and the second white.
void stripes(void *texels, size_t pitch, unsigned width, unsigned height);
void stripes(cudaSurfaceObject_t surface, unsigned x_step, unsigned width, unsigned height);
// The blue channel at (x, y), from 0 to 255.
unsigned sample(cudaTextureObject_t texture, float x, float y);

const unsigned black = 0xff000000, white = 0xffffffff;

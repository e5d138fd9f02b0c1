/* A window and a device for one test, and shorthands for the resources that tests make. */
#pragma once

#include <criterion/criterion.h>
#include <d3d9.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support/reason.h"
#include "wine/differs.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Calls a method. The object is named twice, so it must be a plain variable. */
#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)

#define EXPECT_RESULT(call, expected) result_expect(call, expected, #call, __FILE__, __LINE__)
#define EXPECT_INVALID(call) EXPECT_RESULT(call, D3DERR_INVALIDCALL)
#define OK(call) cr_assert(EXPECT_RESULT(call, D3D_OK))
bool result_expect(HRESULT result, HRESULT expected, const char *call, const char *file, int line);

enum { RIG_WIDTH = 64, RIG_HEIGHT = 48 };
#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu

extern HWND window;
extern IDirect3D9 *factory;
extern IDirect3DDevice9 *device;
extern IDirect3DDevice9Ex *device_ex; /* the same pointer, after rig_open_ex */

/* Fixtures. Closing checks that no reference is left and, on cuemu, that nothing was reported. */
void rig_open(void);
void rig_open_ex(void);
void rig_close(void);

/* Windowed, A8R8G8B8, with a D24S8 depth buffer. */
D3DPRESENT_PARAMETERS rig_parameters(void);
IDirect3DDevice9 *rig_another_device(DWORD flags);
HRESULT rig_reset_device(void);

/* cuemu must report this before the test ends. Wine reports nothing. */
void finding_expect(const char *id);

ULONG count_of(void *object);
ULONG release(void *object);
bool offers(void *object, const IID *iid);

/* These are A8R8G8B8 unless they take a format. */
IDirect3DTexture9 *texture_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool);
IDirect3DCubeTexture9 *cube_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool);
IDirect3DVolumeTexture9 *volume_make(UINT size, UINT levels, DWORD usage, D3DPOOL pool);
IDirect3DSurface9 *plain_make(UINT width, UINT height, D3DFORMAT format, D3DPOOL pool);
IDirect3DSurface9 *target_make(UINT width, UINT height, D3DFORMAT format);
IDirect3DVertexBuffer9 *vertices_make(UINT size, DWORD usage, D3DPOOL pool);
IDirect3DIndexBuffer9 *indices_make(UINT size, D3DPOOL pool);
IDirect3DSurface9 *back_buffer_get(void);
/* Takes over the caller's reference to the texture. */
IDirect3DSurface9 *level_from(IDirect3DTexture9 *texture, UINT level);

/* For 32-bit surfaces that can be locked. A pattern's pixel is pattern_at(seed, x, y). */
uint32_t pattern_at(uint32_t seed, UINT x, UINT y);
void pattern_write(IDirect3DSurface9 *surface, uint32_t seed);
/* It also reads render targets, through a copy. */
uint32_t pixel_at(IDirect3DSurface9 *surface, UINT x, UINT y);

/* The shortest useful shaders, as byte code. */
extern const DWORD vertex_code[8], pixel_code[11];

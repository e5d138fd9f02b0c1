/* The Direct3D and graphics calls: the driver's, with the runtime's coarser codes. */
#include "gpu/interop.h"
#include "gpu/binding.h"
#include "runtime/bodies.h"

/* The legacy calls have one code for every wrong map state. */
static enum status legacy(enum status status)
{
    return status == STATUS_ALREADY_MAPPED || status == STATUS_NOT_MAPPED ? STATUS_UNKNOWN : status;
}

static enum status registering(enum status status)
{
    return status == STATUS_OUT_OF_MEMORY ? STATUS_UNKNOWN : status;
}

/* A device pointer or a handle is one word in both APIs. The driver's body fills `word`. */
static enum status word_store(enum status status, void *output, const void *word)
{
    if (status == STATUS_OK)
        memcpy(output, word, sizeof(void *));
    return status;
}

/* Direct3D 9 */

enum status impl_cudaD3D9GetDevices(unsigned *count, int *devices, unsigned capacity,
                                    struct IDirect3DDevice9 *d3dDevice,
                                    enum cudaD3D9DeviceList list)
{
    return impl_cuD3D9GetDevices(count, devices, capacity, d3dDevice, (CUd3d9DeviceList)list);
}

enum status impl_cudaD3D9SetDirect3DDevice(struct IDirect3DDevice9 *d3dDevice, int device)
{
    return binding_set_for_runtime(GRAPHICS_D3D9, d3dDevice, device);
}

enum status impl_cudaGraphicsD3D9RegisterResource(struct cudaGraphicsResource **handle,
                                                  struct IDirect3DResource9 *resource,
                                                  unsigned flags)
{
    CUgraphicsResource made;

    return registering(
        word_store(impl_cuGraphicsD3D9RegisterResource(handle ? &made : NULL, resource, flags),
                   handle, &made));
}

enum status impl_cudaD3D9RegisterResource(struct IDirect3DResource9 *resource, unsigned flags)
{
    return registering(impl_cuD3D9RegisterResource(resource, flags));
}

enum status impl_cudaD3D9UnregisterResource(struct IDirect3DResource9 *resource)
{
    return legacy(impl_cuD3D9UnregisterResource(resource));
}

enum status impl_cudaD3D9MapResources(int count, struct IDirect3DResource9 **resources)
{
    return legacy(impl_cuD3D9MapResources((unsigned)count, resources));
}

enum status impl_cudaD3D9UnmapResources(int count, struct IDirect3DResource9 **resources)
{
    return legacy(impl_cuD3D9UnmapResources((unsigned)count, resources));
}

enum status impl_cudaD3D9ResourceSetMapFlags(struct IDirect3DResource9 *resource, unsigned flags)
{
    return legacy(impl_cuD3D9ResourceSetMapFlags(resource, flags));
}

enum status impl_cudaD3D9ResourceGetMappedPointer(void **pointer,
                                                  struct IDirect3DResource9 *resource,
                                                  unsigned face, unsigned level)
{
    CUdeviceptr address;

    REQUIRE(pointer);
    return legacy(word_store(impl_cuD3D9ResourceGetMappedPointer(&address, resource, face, level),
                             pointer, &address));
}

enum status impl_cudaD3D9ResourceGetMappedSize(size_t *size, struct IDirect3DResource9 *resource,
                                               unsigned face, unsigned level)
{
    return legacy(impl_cuD3D9ResourceGetMappedSize(size, resource, face, level));
}

enum status impl_cudaD3D9ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                                struct IDirect3DResource9 *resource, unsigned face,
                                                unsigned level)
{
    return legacy(impl_cuD3D9ResourceGetMappedPitch(pitch, slicePitch, resource, face, level));
}

enum status impl_cudaD3D9ResourceGetMappedArray(struct cudaArray **array,
                                                struct IDirect3DResource9 *resource, unsigned face,
                                                unsigned level)
{
    CUarray found;

    REQUIRE(array);
    return legacy(word_store(impl_cuD3D9ResourceGetMappedArray(&found, resource, face, level),
                             array, &found));
}

/* Direct3D 10 */

enum status impl_cudaD3D10GetDevices(unsigned *count, int *devices, unsigned capacity,
                                     struct ID3D10Device *d3dDevice, enum cudaD3D10DeviceList list)
{
    return impl_cuD3D10GetDevices(count, devices, capacity, d3dDevice, (CUd3d10DeviceList)list);
}

enum status impl_cudaD3D10SetDirect3DDevice(struct ID3D10Device *d3dDevice, int device)
{
    return binding_set_for_runtime(GRAPHICS_D3D10, d3dDevice, device);
}

enum status impl_cudaGraphicsD3D10RegisterResource(struct cudaGraphicsResource **handle,
                                                   struct ID3D10Resource *resource, unsigned flags)
{
    CUgraphicsResource made;

    return registering(
        word_store(impl_cuGraphicsD3D10RegisterResource(handle ? &made : NULL, resource, flags),
                   handle, &made));
}

enum status impl_cudaD3D10RegisterResource(struct ID3D10Resource *resource, unsigned flags)
{
    return registering(impl_cuD3D10RegisterResource(resource, flags));
}

enum status impl_cudaD3D10UnregisterResource(struct ID3D10Resource *resource)
{
    return legacy(impl_cuD3D10UnregisterResource(resource));
}

enum status impl_cudaD3D10MapResources(int count, struct ID3D10Resource **resources)
{
    return legacy(impl_cuD3D10MapResources((unsigned)count, resources));
}

enum status impl_cudaD3D10UnmapResources(int count, struct ID3D10Resource **resources)
{
    return legacy(impl_cuD3D10UnmapResources((unsigned)count, resources));
}

enum status impl_cudaD3D10ResourceSetMapFlags(struct ID3D10Resource *resource, unsigned flags)
{
    return legacy(impl_cuD3D10ResourceSetMapFlags(resource, flags));
}

enum status impl_cudaD3D10ResourceGetMappedPointer(void **pointer, struct ID3D10Resource *resource,
                                                   unsigned subresource)
{
    CUdeviceptr address;

    REQUIRE(pointer);
    return legacy(word_store(impl_cuD3D10ResourceGetMappedPointer(&address, resource, subresource),
                             pointer, &address));
}

enum status impl_cudaD3D10ResourceGetMappedSize(size_t *size, struct ID3D10Resource *resource,
                                                unsigned subresource)
{
    return legacy(impl_cuD3D10ResourceGetMappedSize(size, resource, subresource));
}

enum status impl_cudaD3D10ResourceGetMappedPitch(size_t *pitch, size_t *slicePitch,
                                                 struct ID3D10Resource *resource,
                                                 unsigned subresource)
{
    return legacy(impl_cuD3D10ResourceGetMappedPitch(pitch, slicePitch, resource, subresource));
}

enum status impl_cudaD3D10ResourceGetMappedArray(struct cudaArray **array,
                                                 struct ID3D10Resource *resource,
                                                 unsigned subresource)
{
    CUarray found;

    REQUIRE(array);
    return legacy(word_store(impl_cuD3D10ResourceGetMappedArray(&found, resource, subresource),
                             array, &found));
}

/* Direct3D 11 */

enum status impl_cudaD3D11GetDevices(unsigned *count, int *devices, unsigned capacity,
                                     struct ID3D11Device *d3dDevice, enum cudaD3D11DeviceList list)
{
    return impl_cuD3D11GetDevices(count, devices, capacity, d3dDevice, (CUd3d11DeviceList)list);
}

enum status impl_cudaD3D11SetDirect3DDevice(struct ID3D11Device *d3dDevice, int device)
{
    return binding_set_for_runtime(GRAPHICS_D3D11, d3dDevice, device);
}

enum status impl_cudaGraphicsD3D11RegisterResource(struct cudaGraphicsResource **handle,
                                                   struct ID3D11Resource *resource, unsigned flags)
{
    CUgraphicsResource made;

    return registering(
        word_store(impl_cuGraphicsD3D11RegisterResource(handle ? &made : NULL, resource, flags),
                   handle, &made));
}

/* CUDA 1.x */

enum status impl_cudaD3D9RegisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return registering(impl_cuD3D9RegisterVertexBuffer(buffer));
}

enum status impl_cudaD3D9UnregisterVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return legacy(impl_cuD3D9UnregisterVertexBuffer(buffer));
}

enum status impl_cudaD3D9UnmapVertexBuffer(struct IDirect3DVertexBuffer9 *buffer)
{
    return legacy(impl_cuD3D9UnmapVertexBuffer(buffer));
}

enum status impl_cudaD3D9MapVertexBuffer(void **pointer, struct IDirect3DVertexBuffer9 *buffer)
{
    CUdeviceptr address;

    return legacy(word_store(impl_cuD3D9MapVertexBuffer(pointer ? &address : NULL, NULL, buffer),
                             pointer, &address));
}

/* Graphics handles */

enum status impl_cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource)
{
    return interop_unregister(DIALECT_GRAPHICS, resource);
}

enum status impl_cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags)
{
    return interop_set_map_flags(DIALECT_GRAPHICS, resource, flags, true);
}

enum status impl_cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                          cudaStream_t stream)
{
    return interop_map(DIALECT_GRAPHICS, count, resources, HANDLE_KEY(stream));
}

enum status impl_cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                            cudaStream_t stream)
{
    return interop_unmap(DIALECT_GRAPHICS, count, resources, HANDLE_KEY(stream));
}

enum status impl_cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array,
                                                       cudaGraphicsResource_t resource,
                                                       unsigned arrayIndex, unsigned mipLevel)
{
    cudaArray_t unwanted;
    CUarray found;

    return word_store(impl_cuGraphicsSubResourceGetMappedArray(&found, (CUgraphicsResource)resource,
                                                               arrayIndex, mipLevel),
                      array ? array : &unwanted, &found);
}

enum status impl_cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                             cudaGraphicsResource_t resource)
{
    cudaMipmappedArray_t unwanted;
    CUmipmappedArray found;

    return word_store(
        impl_cuGraphicsResourceGetMappedMipmappedArray(&found, (CUgraphicsResource)resource),
        mipmap ? mipmap : &unwanted, &found);
}

/* Measured: both outputs are zero after a failure. */
enum status impl_cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *size,
                                                      cudaGraphicsResource_t resource)
{
    CUdeviceptr address = 0;
    size_t bytes = 0;
    const enum status status =
        impl_cuGraphicsResourceGetMappedPointer(&address, &bytes, (CUgraphicsResource)resource);

    if (pointer)
        *pointer = HANDLE_POINTER(address);
    if (size)
        *size = bytes;
    return status;
}

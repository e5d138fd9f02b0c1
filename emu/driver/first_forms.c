/* The first forms of calls, whose sizes and device pointers have 32 bits. */
#include "driver/bodies.h"
#include "driver/copies.h"
#include "driver/interop.h"
#include "driver/memory.h"
#include "gpu/thread.h"

#include <inttypes.h>
#include <limits.h>

/* Stores all of the values or none, and refuses rather than truncates. An output may be NULL. */
static enum status narrow_all(size_t count, unsigned *const *outputs, const uint64_t *values)
{
    for (size_t i = 0; i < count; i++) {
        if (outputs[i] && values[i] > UINT_MAX)
            return fail(STATUS_INVALID_VALUE,
                        "%#" PRIx64 " does not fit the 32 bits of this call; use its _v2 form",
                        values[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (outputs[i])
            *outputs[i] = (unsigned)values[i];
    }
    return STATUS_OK;
}

static enum status narrow_two(unsigned *first, uint64_t first_value, unsigned *second,
                              uint64_t second_value)
{
    return narrow_all(2, (unsigned *[]){first, second}, (uint64_t[]){first_value, second_value});
}

static enum status narrow(unsigned *output, uint64_t value)
{
    REQUIRE(output);
    return narrow_all(1, &output, &value);
}

/* A new context is this thread's top. */
static enum status context_narrow(enum status status)
{
    if (status == STATUS_OK)
        context_top()->is_32_bit = true;
    return status;
}

enum status impl_cuCtxCreate_v1(CUcontext *context, unsigned flags, CUdevice device)
{
    return context_narrow(impl_cuCtxCreate(context, flags, device));
}

enum status impl_cuD3D9CtxCreate_v1(CUcontext *context, CUdevice *device, unsigned flags,
                                    struct IDirect3DDevice9 *d3dDevice)
{
    return context_narrow(impl_cuD3D9CtxCreate(context, device, flags, d3dDevice));
}

enum status impl_cuD3D10CtxCreate_v1(CUcontext *context, CUdevice *device, unsigned flags,
                                     struct ID3D10Device *d3dDevice)
{
    return context_narrow(impl_cuD3D10CtxCreate(context, device, flags, d3dDevice));
}

enum status impl_cuD3D11CtxCreate_v1(CUcontext *context, CUdevice *device, unsigned flags,
                                     struct ID3D11Device *d3dDevice)
{
    return context_narrow(impl_cuD3D11CtxCreate(context, device, flags, d3dDevice));
}

/* Measured: amounts of memory are capped instead. */
enum status impl_cuDeviceTotalMem_v1(unsigned *bytes, CUdevice device)
{
    size_t total;

    TRY(impl_cuDeviceTotalMem(&total, device));
    return narrow(bytes, min_u64(total, UINT_MAX));
}

enum status impl_cuMemGetInfo_v1(unsigned *freeBytes, unsigned *totalBytes)
{
    size_t available, total;

    TRY(impl_cuMemGetInfo(&available, &total));
    return narrow_two(freeBytes, min_u64(available, UINT_MAX), totalBytes,
                      min_u64(total, UINT_MAX));
}

enum status impl_cuMemAlloc_v1(CUdeviceptr_v1 *pointer, unsigned size)
{
    uint64_t address;

    REQUIRE(pointer);
    TRY(driver_allocate(SPACE_32_BIT, size, &address));
    return narrow(pointer, address);
}

enum status impl_cuMemAllocPitch_v1(CUdeviceptr_v1 *pointer, unsigned *pitch, unsigned width,
                                    unsigned height, unsigned elementSize)
{
    uint64_t address, wide_pitch;

    REQUIRE(pointer);
    REQUIRE(pitch);
    TRY(driver_allocate_pitched(SPACE_32_BIT, width, height, elementSize, &address, &wide_pitch));
    return narrow_two(pointer, address, pitch, wide_pitch);
}

enum status impl_cuMemGetAddressRange_v1(CUdeviceptr_v1 *base, unsigned *size,
                                         CUdeviceptr_v1 pointer)
{
    CUdeviceptr address;
    size_t bytes;

    TRY(impl_cuMemGetAddressRange(&address, &bytes, pointer));
    return narrow_two(base, address, size, bytes);
}

enum status impl_cuMemHostGetDevicePointer_v1(CUdeviceptr_v1 *devicePointer, void *hostPointer,
                                              unsigned flags)
{
    CUdeviceptr address;

    TRY(impl_cuMemHostGetDevicePointer(&address, hostPointer, flags));
    return narrow(devicePointer, address);
}

enum status impl_cuArrayCreate_v1(CUarray *array, const CUDA_ARRAY_DESCRIPTOR_v1 *description)
{
    REQUIRE(description);
    return impl_cuArrayCreate(
        array, &(CUDA_ARRAY_DESCRIPTOR){description->Width, description->Height,
                                        description->Format, description->NumChannels});
}

enum status impl_cuArray3DCreate_v1(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR_v1 *description)
{
    REQUIRE(description);
    return impl_cuArray3DCreate(
        array, &(CUDA_ARRAY3D_DESCRIPTOR){description->Width, description->Height,
                                          description->Depth, description->Format,
                                          description->NumChannels, description->Flags});
}

enum status impl_cuArray3DGetDescriptor_v1(CUDA_ARRAY3D_DESCRIPTOR_v1 *description, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR wide;

    REQUIRE(description);
    TRY(impl_cuArray3DGetDescriptor(&wide, array));
    *description = (CUDA_ARRAY3D_DESCRIPTOR_v1){(unsigned)wide.Width, (unsigned)wide.Height,
                                                (unsigned)wide.Depth, wide.Format,
                                                wide.NumChannels,     wide.Flags};
    return STATUS_OK;
}

enum status impl_cuArrayGetDescriptor_v1(CUDA_ARRAY_DESCRIPTOR_v1 *description, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR_v1 full;

    REQUIRE(description);
    TRY(impl_cuArray3DGetDescriptor_v1(&full, array));
    *description =
        (CUDA_ARRAY_DESCRIPTOR_v1){full.Width, full.Height, full.Format, full.NumChannels};
    return STATUS_OK;
}

enum status impl_cuMemcpy2DAsync_v1(const CUDA_MEMCPY2D_v1 *copy, CUstream stream)
{
    REQUIRE(copy);
    return impl_cuMemcpy2DAsync(&(CUDA_MEMCPY2D){SAME_2D_MEMBERS(copy)}, stream);
}

enum status impl_cuMemcpy2D_v1(const CUDA_MEMCPY2D_v1 *copy)
{
    return impl_cuMemcpy2DAsync_v1(copy, BLOCKING_STREAM);
}

enum status impl_cuMemcpy2DUnaligned_v1(const CUDA_MEMCPY2D_v1 *copy)
{
    return impl_cuMemcpy2D_v1(copy);
}

enum status impl_cuMemcpy3DAsync_v1(const CUDA_MEMCPY3D_v1 *copy, CUstream stream)
{
    REQUIRE(copy);

    const CUDA_MEMCPY3D wide = {SAME_2D_MEMBERS(copy),        .srcZ = copy->srcZ,
                                .srcLOD = copy->srcLOD,       .srcHeight = copy->srcHeight,
                                .dstZ = copy->dstZ,           .dstLOD = copy->dstLOD,
                                .dstHeight = copy->dstHeight, .Depth = copy->Depth};
    return impl_cuMemcpy3DAsync(&wide, stream);
}

enum status impl_cuMemcpy3D_v1(const CUDA_MEMCPY3D_v1 *copy)
{
    return impl_cuMemcpy3DAsync_v1(copy, BLOCKING_STREAM);
}

enum status impl_cuModuleGetGlobal_v1(CUdeviceptr_v1 *pointer, unsigned *size, CUmodule module,
                                      const char *name)
{
    CUdeviceptr address;
    size_t bytes;

    TRY(impl_cuModuleGetGlobal(&address, &bytes, module, name));
    return narrow_two(pointer, address, size, bytes);
}

enum status impl_cuTexRefSetAddress_v1(unsigned *offset, CUtexref reference, CUdeviceptr_v1 pointer,
                                       unsigned size)
{
    size_t skipped = 0;

    TRY(impl_cuTexRefSetAddress(offset ? &skipped : NULL, reference, pointer, size));
    return offset ? narrow(offset, skipped) : STATUS_OK;
}

enum status impl_cuTexRefSetAddress2D_v1(CUtexref reference,
                                         const CUDA_ARRAY_DESCRIPTOR_v1 *description,
                                         CUdeviceptr_v1 pointer, unsigned pitch)
{
    REQUIRE(description);

    const CUDA_ARRAY_DESCRIPTOR wide = {description->Width, description->Height,
                                        description->Format, description->NumChannels};
    return impl_cuTexRefSetAddress2D(reference, &wide, pointer, pitch);
}

enum status impl_cuTexRefGetAddress_v1(CUdeviceptr_v1 *pointer, CUtexref reference)
{
    CUdeviceptr address;

    TRY(impl_cuTexRefGetAddress(&address, reference));
    return narrow(pointer, address);
}

static enum status pointer_get(unsigned *pointer, unsigned *size, enum dialect dialect,
                               const void *name, struct interop_part part)
{
    uint64_t address;
    size_t bytes;

    TRY(interop_pointer(dialect, name, part, SPACE_32_BIT, &address, &bytes));
    return narrow_two(pointer, address, size, bytes);
}

enum status impl_cuGraphicsResourceGetMappedPointer_v1(CUdeviceptr_v1 *pointer, unsigned *size,
                                                       CUgraphicsResource resource)
{
    return pointer_get(pointer, size, DIALECT_GRAPHICS, resource, WHOLE_PART);
}

enum status impl_cuD3D9MapVertexBuffer_v1(unsigned *pointer, unsigned *size,
                                          struct IDirect3DVertexBuffer9 *buffer)
{
    uint64_t address = 0;
    size_t bytes;

    TRY(interop_map_vertex_buffer(buffer, SPACE_32_BIT, pointer ? &address : NULL, &bytes));
    return narrow_two(pointer, address, size, bytes);
}

enum status impl_cuD3D9ResourceGetMappedPointer_v1(unsigned *pointer,
                                                   struct IDirect3DResource9 *resource,
                                                   unsigned face, unsigned level)
{
    REQUIRE(pointer);
    return pointer_get(pointer, NULL, DIALECT_D3D9, resource, FACE_PART(face, level));
}

enum status impl_cuD3D9ResourceGetMappedSize_v1(unsigned *size, struct IDirect3DResource9 *resource,
                                                unsigned face, unsigned level)
{
    size_t wide = 0;

    TRY(impl_cuD3D9ResourceGetMappedSize(size ? &wide : NULL, resource, face, level));
    return narrow(size, wide);
}

enum status impl_cuD3D9ResourceGetMappedPitch_v1(unsigned *pitch, unsigned *slicePitch,
                                                 struct IDirect3DResource9 *resource, unsigned face,
                                                 unsigned level)
{
    size_t wide[2];

    TRY(impl_cuD3D9ResourceGetMappedPitch(wide, wide + 1, resource, face, level));
    return narrow_all(2, (unsigned *[]){pitch, slicePitch}, wide);
}

enum status impl_cuD3D9ResourceGetSurfaceDimensions_v1(unsigned *width, unsigned *height,
                                                       unsigned *depth,
                                                       struct IDirect3DResource9 *resource,
                                                       unsigned face, unsigned level)
{
    size_t wide[3];

    TRY(impl_cuD3D9ResourceGetSurfaceDimensions(wide, wide + 1, wide + 2, resource, face, level));
    return narrow_all(3, (unsigned *[]){width, height, depth}, wide);
}

enum status impl_cuD3D10ResourceGetMappedPointer_v1(unsigned *pointer,
                                                    struct ID3D10Resource *resource,
                                                    unsigned subresource)
{
    REQUIRE(pointer);
    return pointer_get(pointer, NULL, DIALECT_D3D10, resource, SUBRESOURCE_PART(subresource));
}

enum status impl_cuD3D10ResourceGetMappedSize_v1(unsigned *size, struct ID3D10Resource *resource,
                                                 unsigned subresource)
{
    size_t wide = 0;

    TRY(impl_cuD3D10ResourceGetMappedSize(size ? &wide : NULL, resource, subresource));
    return narrow(size, wide);
}

enum status impl_cuD3D10ResourceGetMappedPitch_v1(unsigned *pitch, unsigned *slicePitch,
                                                  struct ID3D10Resource *resource,
                                                  unsigned subresource)
{
    size_t wide[2];

    TRY(impl_cuD3D10ResourceGetMappedPitch(wide, wide + 1, resource, subresource));
    return narrow_all(2, (unsigned *[]){pitch, slicePitch}, wide);
}

enum status impl_cuD3D10ResourceGetSurfaceDimensions_v1(unsigned *width, unsigned *height,
                                                        unsigned *depth,
                                                        struct ID3D10Resource *resource,
                                                        unsigned subresource)
{
    size_t wide[3];

    TRY(impl_cuD3D10ResourceGetSurfaceDimensions(wide, wide + 1, wide + 2, resource, subresource));
    return narrow_all(3, (unsigned *[]){width, height, depth}, wide);
}

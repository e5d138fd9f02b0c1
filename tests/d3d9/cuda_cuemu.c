/* What the device tells CUDA, and which bytes a draw is seen to read. */
#include "rig.h"

#include <cuda_d3d9_interop.h>
#include <cuemu/cuemu.h>

TestSuite(cuda, .init = rig_open, .fini = rig_close);

#define CUDA_OK(call) cr_assert_eq(call, cudaSuccess, "%s", cuemu_last_reason())

static cudaGraphicsResource_t registered(void *resource)
{
    cudaGraphicsResource_t handle;

    CUDA_OK(cudaGraphicsD3D9RegisterResource(&handle, resource, 0));
    return handle;
}

/* Leaves only those bytes defined. */
static void buffer_write_part(void *buffer, int offset, int size)
{
    cudaGraphicsResource_t handle = registered(buffer);
    size_t whole;
    void *bytes;

    CUDA_OK(cudaGraphicsResourceSetMapFlags(handle, cudaGraphicsMapFlagsWriteDiscard));
    CUDA_OK(cudaGraphicsMapResources(1, &handle, 0));
    CUDA_OK(cudaGraphicsResourceGetMappedPointer(&bytes, &whole, handle));
    CUDA_OK(cudaMemset((char *)bytes + offset, 0, size));
    CUDA_OK(cudaGraphicsUnmapResources(1, &handle, 0));
    CUDA_OK(cudaGraphicsUnregisterResource(handle));
}

/* Each call site is one finding, so this counts the draws that strayed. */
static size_t stray_reads(void)
{
    return cuemu_finding_count("d3d-read-of-discarded");
}

Test(cuda, a_draw_reads_only_its_vertices_and_indices)
{
    IDirect3DVertexBuffer9 *vertices = vertices_make(256, 0, D3DPOOL_DEFAULT);
    IDirect3DIndexBuffer9 *indices = indices_make(32, D3DPOOL_DEFAULT);

    finding_expect("d3d-read-of-discarded");
    buffer_write_part(vertices, 8 + 2 * 12, 4 * 12); /* vertices 2 to 5 */
    buffer_write_part(indices, 3 * 2, 6 * 2);        /* indices 3 to 8 */
    OK(CALL(device, SetFVF, D3DFVF_XYZ));
    OK(CALL(device, SetStreamSource, 0, vertices, 8, 12));
    OK(CALL(device, SetStreamSource, 1, vertices, 0, 12)); /* which the FVF does not use */
    OK(CALL(device, SetIndices, indices));
    OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 2, 2));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, -1, 3, 4, 3, 2));
    cr_expect_eq(stray_reads(), 0);

    OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 2, 3));
    OK(CALL(device, DrawPrimitive, D3DPT_POINTLIST, 1, 1));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 3, 4, 3, 2));
    OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, -1, 3, 4, 4, 2));
    cr_expect_eq(stray_reads(), 4);
    release(vertices);
    release(indices);
}

Test(cuda, instance_data_is_read_once_for_each_instance)
{
    static const D3DVERTEXELEMENT9 elements[] = {{1, 0, D3DDECLTYPE_FLOAT1}, D3DDECL_END()};
    IDirect3DVertexBuffer9 *instances = vertices_make(64, 0, D3DPOOL_DEFAULT);
    IDirect3DIndexBuffer9 *indices = indices_make(6, D3DPOOL_DEFAULT);
    IDirect3DVertexDeclaration9 *layout;

    finding_expect("d3d-read-of-discarded");
    buffer_write_part(instances, 0, 8);
    OK(CALL(device, CreateVertexDeclaration, elements, &layout));
    OK(CALL(device, SetVertexDeclaration, layout));
    OK(CALL(device, SetIndices, indices));
    OK(CALL(device, SetStreamSource, 1, instances, 0, 4));
    OK(CALL(device, SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | 3));
    for (UINT count = 6; count <= 7; count++) {
        OK(CALL(device, SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | count));
        OK(CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1));
        cr_expect_eq(stray_reads(), count - 6);
    }
    cr_expect_eq(release(instances) + release(indices) + release(layout), 0);
}

Test(cuda, a_draw_reads_a_bound_texture)
{
    IDirect3DBaseTexture9 *texture = (void *)cube_make(4, 1, 0, D3DPOOL_DEFAULT);
    cudaGraphicsResource_t handle = registered(texture);

    finding_expect("d3d-use-while-mapped");
    CUDA_OK(cudaGraphicsMapResources(1, &handle, 0));
    OK(CALL(device, SetFVF, D3DFVF_XYZ));
    OK(CALL(device, SetTexture, D3DVERTEXTEXTURESAMPLER0, texture));
    cr_expect_eq(cuemu_finding_count(NULL), 0, "binding alone is no use");
    OK(CALL(device, DrawPrimitiveUP, D3DPT_POINTLIST, 1, (float[3]){0}, 12));
    CUDA_OK(cudaGraphicsUnmapResources(1, &handle, 0));
    CUDA_OK(cudaGraphicsUnregisterResource(handle));
    release(texture);
}

Test(cuda, a_registration_blocks_reset)
{
    IDirect3DTexture9 *texture = texture_make(4, 1, 0, D3DPOOL_DEFAULT);
    cudaGraphicsResource_t handle = registered(texture);

    finding_expect("reset-blocked-by-registration");
    release(texture);
    EXPECT_INVALID(rig_reset_device());
    EXPECT_REASON("registered with CUDA");
    CUDA_OK(cudaGraphicsUnregisterResource(handle));
    OK(rig_reset_device());
}

Test(cuda, only_a_hardware_device_is_eligible)
{
    D3DPRESENT_PARAMETERS parameters = rig_parameters();
    IDirect3DDevice9 *other = rig_another_device(D3DCREATE_MIXED_VERTEXPROCESSING);

    cr_expect_neq(cudaD3D9SetDirect3DDevice(other, -1), cudaSuccess);
    EXPECT_REASON("D3DCREATE_HARDWARE_VERTEXPROCESSING");
    release(other);
    OK(CALL(factory, CreateDevice, 0, D3DDEVTYPE_REF, window, D3DCREATE_HARDWARE_VERTEXPROCESSING,
            &parameters, &other));
    cr_expect_neq(cudaD3D9SetDirect3DDevice(other, -1), cudaSuccess);
    EXPECT_REASON("D3DDEVTYPE_HAL");
    release(other);
}

/* A trace reaches only the memory that it has made, and no file. */
#include "trace/trace.h"

#include "base/util.h"

TestSuite(confinement, IN_WORKSPACE);

#define MEMORY "cudaMalloc(&d, 4096)\nh = host_alloc(16)\n"
#define OUTSIDE "bytes of host memory that are not all within one"
#define TEXTURE_11                                                                               \
    DEVICE_11 "ID3D11Device_CreateTexture2D(device, &{4, 4, 1, 1, DXGI_FORMAT_R8_UINT, {1, 0}, " \
              ".BindFlags = D3D11_BIND_SHADER_RESOURCE}, "
#define KERNEL                                                                                \
    "m = runtime_module(\".version 6.0\\n.target sm_52\\n.address_size 64\\n.entry k(.param " \
    ".b8 p[64]) { ret; }\")\nk = runtime_kernel(m, \"k\")\n"

Test(confinement, host_memory)
{
    static const struct refusal refusals[] = {
        {MEMORY "cudaMemcpy(d, h, 17, cudaMemcpyHostToDevice)",
         "t.trace:4:1: cudaMemcpy would touch 17 " OUTSIDE},
        {MEMORY "cudaMemcpy(h - 1, d, 4, cudaMemcpyDeviceToHost)", OUTSIDE},
        {MEMORY "cudaMemcpy(0x400000, d, 4, cudaMemcpyDefault)", OUTSIDE},
        {MEMORY "cudaMemcpy(d, x\"00\", 64, cudaMemcpyHostToDevice)", OUTSIDE},
        {MEMORY "cudaMemcpy2D(h, 4096, d, 4, 4, 2, cudaMemcpyDeviceToHost)", OUTSIDE},
        {MEMORY
         "cuMemcpy2D(&{.srcY = 2, .srcMemoryType = CU_MEMORYTYPE_HOST, .srcHost = h, .srcPitch = "
         "8, "
         ".dstMemoryType = CU_MEMORYTYPE_DEVICE, .dstDevice = d, .WidthInBytes = 8, .Height = 1})",
         OUTSIDE},
        {MEMORY "cudaMallocArray(&a, &{8}, 8, 8, 0)\ncudaMemcpyFromArray(h, a, 0, 0, 64, "
                "cudaMemcpyDefault)",
         OUTSIDE},
        {MEMORY "cudaHostRegister(h, 4096, 0)", "would keep"},
        {"cudaHostRegister(x\"0000\", 2, 0)", "would keep"},
        {MEMORY "host_write(h + 13, 0, {1})", OUTSIDE},
        {MEMORY "host_hash(h, -1, 1, 3)", OUTSIDE},
        {"host_hash(0x400000, 0, 1, 1)", OUTSIDE},
        {"cudaMallocHost(&p, 16)\ncudaFreeHost(p)\nhost_write(p, 0, {1})", OUTSIDE},
        {TEXTURE_11 "&{{1}, 4}, &t)", OUTSIDE},
        {TEXTURE_11 "NULL, &t)\nID3D11DeviceContext_UpdateSubresource(context, t, 0, NULL, {1, 2, "
                    "3, 4}, 400, 0)",
         OUTSIDE},
        {DEVICE_9 "IDirect3DDevice9_CreateTexture(device, 8, 8, 1, 0, D3DFMT_A8, "
                  "D3DPOOL_SYSTEMMEM, _, &0x400000)",
         "would keep"},
        {DEVICE_9
         "IDirect3DDevice9_CreateVertexBuffer(device, 64, 0, 0, D3DPOOL_DEFAULT, &b, NULL)\n"
         "IDirect3DVertexBuffer9_Lock(b, 0, 0, &p, 0)\nhost_write(p + 64, 0, {1})",
         OUTSIDE},
        {DEVICE_9 "IDirect3DDevice9_CreatePixelShader(device, {0xffff0101, 0x51, 0xffff}, _)",
         OUTSIDE},
        {DEVICE_9 "IDirect3DDevice9_CreateVertexDeclaration(device, {{0}}, _)",
         "lacks the element that ends it"},
        {KERNEL "cudaLaunchKernel(k, {1, 1, 1}, {1, 1, 1}, {1}, 0, NULL)", OUTSIDE},
        {"cuModuleLoadData(_, {0x466243b1, 1, (void *)0x400000})", "reaches outside itself"},
        {"cuModuleLoadData(_, {0xba55ed50, 0x100001, (uint64_t)4096})", "reaches outside itself"},
        {"runtime_kernel(0x400000, \"k\")", "must follow its runtime_module"},
        {"s = stand_in_create()\nstand_in_access(s, NULL, 2, CUEMU_WRITE)\nstand_in_write(s, 0, "
         "{1})",
         "covers its rows"},
    };

    refusals_expect(refusals, ARRAY_SIZE(refusals));
}

Test(confinement, objects_cannot_be_forged)
{
    static const struct refusal refusals[] = {
        {"IUnknown_Release(0x400000)", "needs the name of a Direct3D object"},
        {"h = host_alloc(64)\nIUnknown_Release((void *)h)", "needs the name of a Direct3D object"},
        {DEVICE_9 "IDirect3DDevice9_GetBackBuffer(device, 0, 0, 0, &s)\n"
                  "IDirect3DSurface9_SetPrivateData(s, &IID_IUnknown, (void *)0x400000, 8, 1)",
         "only a living object"},
    };

    refusals_expect(refusals, ARRAY_SIZE(refusals));
    cr_expect_eq(lines_replay(DEVICE_11 "ID3D11DeviceContext_Flush((void *)device)"), 1);
    EXPECT_IN("out", "actual:   ID3D11Device1");
    cr_expect_eq(lines_replay(DEVICE_11 "h = host_alloc(64)\nID3D11Device_SetPrivateDataInterface("
                                        "device, &IID_IUnknown, (void *)h) == E_INVALIDARG"),
                 0);
}

Test(confinement, arrays_are_as_long_as_their_counts)
{
    cr_expect_eq(
        lines_replay(
            DEVICE_11
            "ID3D11DeviceContext_RSSetViewports(context, 16, {{0, 0, 4, 4}})\n"
            "ID3D11DeviceContext_RSGetViewports(context, &16 == 16, {{.Width = 4}, {.Width = 0}})\n"
            "ID3D11DeviceContext_VSSetSamplers(context, 0, 0xffffffff, {})\n"
            "cudaGraphicsMapResources(100000, {}, NULL) == cudaErrorInvalidResourceHandle"),
        0, "%s", file_read("out"));
}

Test(confinement, memory_that_a_call_keeps_outlives_its_name)
{
    cr_expect_eq(lines_replay(MEMORY
                              "cudaHostRegister(h, 16, 0) == cudaSuccess\n"
                              "cudaHostGetDevicePointer(&kept, h, 0)\nh = host_alloc(16)\n"
                              "cudaMemset(kept, 1, 16) == cudaSuccess\ncudaDeviceSynchronize()\n"
                              "host_expect(kept, 0, {0x01010101})\nhost_expect(h, 0, {0})"),
                 0, "%s", file_read("out"));
}

Test(confinement, a_block_ends_with_a_nul_whatever_was_written_there)
{
    cr_expect_eq(lines_replay("text t\nab\nend\nhost_write(t + 3, 0, \"c\")\n"
                              "host_expect(t, 0, \"ab\\n\\x00\")"),
                 0, "%s", file_read("out"));
}

Test(confinement, files)
{
    static const char *const keys[] = {"sarif", "call_log", "dump_dir", "record", "suppressions"};

    for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
        char lines[128];

        snprintf(lines, sizeof lines, "cuemu_set_options(\"seed=1:%s=made\")\ncudaFree(NULL)",
                 keys[i]);
        refusals_expect(&(struct refusal){lines, "a trace cannot set the option"}, 1);
        cr_expect_not(file_exists("made"));
    }
    file_write("secret", ".version 6.0\n.target sm_52\n");
    setenv("TMPDIR", ".", 1);
    cr_expect_eq(
        lines_replay("cudaFree(NULL)\ncuModuleLoad(_, \"secret\") == CUDA_ERROR_FILE_NOT_FOUND\n"
                     "D3DReadFileToBlob(\"secret\", _) == 0x80070002\n"
                     "D3DReadFileToBlob(x\"0102\", &blob)\nID3D10Blob_GetBufferSize(blob) == 2"),
        0, "%s", file_read("out"));
    cr_expect_eq(RUN("sh", "-c", "test -z \"$(ls | grep cuemu-)\""), 0, "a temporary file is left");
}

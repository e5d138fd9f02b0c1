/*
 * Fails each of the library's own allocations in turn, in a process of its own. The call must give
 * its out-of-memory code and change nothing, so that repeating it works. Under ASan, a leak fails
 * too.
 */
#define _GNU_SOURCE
#define COBJMACROS
#include "check.h"

#include <cudaD3D11.h>
#include <cuda_d3d11_interop.h>
#include <cuda_d3d9_interop.h>
#include <cuda_runtime_api.h>
#include <d3d11.h>
#include <d3d9.h>

#include <link.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NEVER_REACHED = 3 };

static uintptr_t library_begin, library_end;
static _Atomic long countdown = -1;
static _Atomic bool has_failed;

/* These run before the sanitizers are ready. */
#define EARLY __attribute__((no_sanitize("address", "undefined")))

EARLY static bool must_fail(const void *caller)
{
    if ((uintptr_t)caller < library_begin || (uintptr_t)caller >= library_end || countdown-- != 0)
        return false;
    has_failed = true;
    return true;
}

#define INTERPOSE(name, libc_name, parameters, arguments)                                   \
    void *__interceptor_##name parameters __attribute__((weak));                            \
    void *libc_name parameters;                                                             \
    EARLY void *name parameters                                                             \
    {                                                                                       \
        if (must_fail(__builtin_return_address(0)))                                         \
            return NULL;                                                                    \
        return __interceptor_##name ? __interceptor_##name arguments : libc_name arguments; \
    }

INTERPOSE(malloc, __libc_malloc, (size_t size), (size))
INTERPOSE(calloc, __libc_calloc, (size_t count, size_t size), (count, size))
INTERPOSE(realloc, __libc_realloc, (void *old, size_t size), (old, size))
INTERPOSE(aligned_alloc, __libc_memalign, (size_t alignment, size_t size), (alignment, size))

static int library_find(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (int i = 0; strstr(info->dlpi_name, "libcuemu") && i < info->dlpi_phnum; i++) {
        if (info->dlpi_phdr[i].p_flags & PF_X) {
            library_begin = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
            library_end = library_begin + info->dlpi_phdr[i].p_memsz;
        }
    }
    return 0;
}

/* Whether the call has to be repeated. It may fail once, and only with `shortage`. */
static bool is_starved(int code, int shortage, const char *text, int line)
{
    static bool was_starved;

    if (code == D3DERR_OUTOFVIDEOMEMORY)
        code = E_OUTOFMEMORY; /* Direct3D 9's code for the default pool */
    if (code == 0)
        return false;
    check(has_failed && !was_starved && code == shortage, text, line);
    return was_starved = true;
}

#define RETRY(call, shortage) while (is_starved((int)(call), (int)(shortage), #call, __LINE__))
#define CUDA(call) RETRY(call, cudaErrorMemoryAllocation)
#define D3D(call) RETRY(call, E_OUTOFMEMORY)

static void do_nothing(void *unused)
{
    (void)unused;
}

/* Work that has been queued can only fail later, and for good, as a launch does. */
static bool work_survives(void)
{
    const cudaError_t error = cudaDeviceSynchronize();

    CHECK(!error || (has_failed && error == cudaErrorMemoryAllocation));
    return !error;
}

static bool kernel_run(void *words, cudaStream_t stream)
{
    CUmodule module;
    CUfunction function;

    CUDA(cuModuleLoadData(&module, increment_ptx));
    CUDA(cuModuleGetFunction(&function, module, "increment"));
    CUDA(cuLaunchKernel(function, 1, 1, 1, 16, 1, 1, 0, stream, (void *[]){&words}, NULL));
    return work_survives();
}

static void legacy_run(void)
{
    D3DPRESENT_PARAMETERS parameters = {8, 8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                        .Windowed = TRUE};
    IDirect3D9Ex *direct3d;
    IDirect3DDevice9 *device;
    IDirect3DCubeTexture9 *cube;
    IDirect3DStateBlock9 *block;
    D3DLOCKED_RECT locked;
    void *face;

    D3D(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d));
    D3D(IDirect3D9Ex_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, GetDesktopWindow(),
                                  D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    D3D(IDirect3DDevice9_CreateCubeTexture(device, 64, 2, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8,
                                           D3DPOOL_DEFAULT, &cube, NULL));
    D3D(IDirect3DCubeTexture9_SetPrivateData(cube, &IID_IUnknown, "data", 4, 0));
    D3D(IDirect3DDevice9_CreateStateBlock(device, D3DSBT_ALL, &block));
    CUDA(cudaD3D9SetDirect3DDevice(device, -1));

    IDirect3DResource9 *resource = (IDirect3DResource9 *)cube;
    RETRY(cudaD3D9RegisterResource(resource, 0), cudaErrorUnknown);
    CUDA(cudaD3D9MapResources(1, &resource));
    CUDA(cudaD3D9ResourceGetMappedPointer(&face, resource, 3, 0));
    CUDA(cudaMemset(face, 0, 64));
    const bool has_run = kernel_run(face, NULL);
    CHECK(!cudaDeviceReset());
    D3D(IDirect3DCubeTexture9_LockRect(cube, 3, 0, &locked, NULL, 0));
    CHECK(!has_run || *(const unsigned *)locked.pBits == 1);
    D3D(IDirect3DCubeTexture9_UnlockRect(cube, 3, 0));
    CHECK(!IDirect3DStateBlock9_Release(block) && !IDirect3DCubeTexture9_Release(cube));
    CHECK(!IDirect3DDevice9_Release(device) && !IDirect3D9Ex_Release(direct3d));
}

static void memory_run(cudaArray_t mapped, cudaStream_t stream)
{
    const struct cudaChannelFormatDesc channels = {8, 8, 8, 8, cudaChannelFormatKindUnsigned};
    struct cudaResourceDesc source = {cudaResourceTypeArray};
    cudaTextureObject_t texture;
    cudaEvent_t event;
    CUcontext context;
    char *pinned, *managed, *plain;

    CUDA(cudaMallocHost((void **)&pinned, 16));
    CUDA(cudaMallocManaged((void **)&managed, 16, cudaMemAttachGlobal));
    CUDA(cudaMalloc((void **)&plain, 16));
    CUDA(cudaMallocArray(&source.res.array.array, &channels, 4, 4, 0));
    CUDA(cudaCreateTextureObject(&texture, &source, &(struct cudaTextureDesc){0}, NULL));
    CUDA(cudaEventCreate(&event));
    CUDA(cudaMemsetAsync(plain, 5, 16, stream));
    CUDA(cudaMemcpy2DToArrayAsync(mapped, 0, 0, plain, 16, 16, 1, cudaMemcpyDefault, stream));
    CUDA(cudaMemcpy2DFromArrayAsync(pinned, 16, mapped, 0, 0, 16, 1, cudaMemcpyDefault, stream));
    CUDA(cudaLaunchHostFunc(stream, do_nothing, NULL));
    CUDA(cudaEventRecord(event, stream));
    CHECK(!work_survives() || pinned[15] == 5);
    CUDA(cuCtxCreate(&context, 0, 0));
    CHECK(!cuCtxDestroy(context));
}

static void graphics_run(void)
{
    const D3D11_TEXTURE2D_DESC desc = {8,
                                       8,
                                       2,
                                       1,
                                       DXGI_FORMAT_R8G8B8A8_UNORM,
                                       {1, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_SHADER_RESOURCE};
    DXGI_SWAP_CHAIN_DESC chain_desc = {{8, 8, .Format = desc.Format},
                                       {1, 0},
                                       DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                       1,
                                       GetDesktopWindow(),
                                       TRUE};
    IDXGISwapChain *chain;
    ID3D11Device *device;
    ID3D11Resource *texture;
    ID3D11ShaderResourceView *view;
    cudaGraphicsResource_t handle;
    cudaMipmappedArray_t mipmap;
    cudaArray_t level;
    cudaStream_t stream;

    D3D(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                      D3D11_SDK_VERSION, &chain_desc, &chain, &device, NULL, NULL));
    D3D(ID3D11Device_CreateTexture2D(device, &desc, NULL, (void *)&texture));
    D3D(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view));
    CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    RETRY(cuGraphicsD3D11RegisterResource((void *)&handle, texture, 0), CUDA_ERROR_OUT_OF_MEMORY);
    CUDA(cudaGraphicsResourceSetMapFlags(handle, cudaGraphicsMapFlagsWriteDiscard));
    CUDA(cudaGraphicsMapResources(1, &handle, stream));
    CUDA(cudaGraphicsResourceGetMappedMipmappedArray(&mipmap, handle));
    CUDA(cudaGetMipmappedArrayLevel(&level, mipmap, 1));
    memory_run(level, stream);
    CHECK(!cudaDeviceReset());
    CHECK(!ID3D11ShaderResourceView_Release(view) && !ID3D11Resource_Release(texture));
    CHECK(!IDXGISwapChain_Release(chain) && !ID3D11Device_Release(device));
}

int main(void)
{
    int status = 0;
    long nth = 0;

    dl_iterate_phdr(library_find, NULL);
    for (; status == 0; nth++) {
        if (fork() == 0) {
            countdown = nth;
            legacy_run();
            graphics_run();
            countdown = -1;
            CHECK(cuemu_check_leaks() == 0 && cuemu_finding_count(NULL) == 0);
            exit(has_failed ? EXIT_SUCCESS : NEVER_REACHED);
        }
        wait(&status);
    }
    printf("stopped at allocation %ld\n", nth);
    return WIFEXITED(status) && WEXITSTATUS(status) == NEVER_REACHED && nth > 100 ? EXIT_SUCCESS
                                                                                  : EXIT_FAILURE;
}

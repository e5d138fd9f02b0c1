/* Whole programs, right and wrong, whose output and exit status the tests judge. */
#define COBJMACROS
#include <cuda.h>
#include <cuda_d3d11_interop.h>
#include <cuda_runtime_api.h>
#include <d3d11.h>

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENARIO __attribute__((noinline)) static int

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static ID3D11Resource *resource;
static cudaGraphicsResource_t handle;

__attribute__((noinline)) static void set_up(bool as_texture)
{
    static const char name[] = "particles";
    const D3D11_BUFFER_DESC buffer = {4000, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                      D3D11_CPU_ACCESS_WRITE};
    const D3D11_TEXTURE2D_DESC texture = {16,
                                          8,
                                          1,
                                          1,
                                          DXGI_FORMAT_R8G8B8A8_UNORM,
                                          {1, 0},
                                          D3D11_USAGE_DEFAULT,
                                          D3D11_BIND_SHADER_RESOURCE};

    if (FAILED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                 D3D11_SDK_VERSION, &device, NULL, &context)))
        exit(1);
    if (FAILED(as_texture ? ID3D11Device_CreateTexture2D(device, &texture, NULL, (void *)&resource)
                          : ID3D11Device_CreateBuffer(device, &buffer, NULL, (void *)&resource))) {
        ID3D11DeviceContext_Release(context);
        ID3D11Device_Release(device);
        exit(1);
    }
    ID3D11Resource_SetPrivateData(resource, &WKPDID_D3DDebugObjectName, sizeof name - 1, name);
    cudaGraphicsD3D11RegisterResource(&handle, resource, 0);
}

static void direct3d_release(void)
{
    ID3D11Resource_Release(resource);
    ID3D11DeviceContext_Release(context);
    ID3D11Device_Release(device);
}

__attribute__((noinline)) static int tear_down(int status)
{
    cudaGraphicsUnregisterResource(handle);
    direct3d_release();
    return status;
}

__attribute__((noinline)) static void *map(void)
{
    void *pointer = NULL;

    cudaGraphicsMapResources(1, &handle, NULL);
    cudaGraphicsResourceGetMappedPointer(&pointer, NULL, handle);
    return pointer;
}

static void unmap(void)
{
    cudaGraphicsUnmapResources(1, &handle, NULL);
}

SCENARIO correct(void)
{
    set_up(false);
    for (int frame = 0; frame < 2; frame++) {
        cudaMemset(map(), frame, 4000);
        unmap();
    }
    return tear_down(0);
}

SCENARIO stale_pointer(void)
{
    set_up(false);
    void *pointer = map();
    unmap();
    for (volatile int frame = 0; frame < 3; frame++) {
        cudaMemset(pointer, 0, 4); /* the mistake */
        cudaDeviceSynchronize();
    }
    puts("carried on");
    return tear_down(0);
}

SCENARIO stale_pointer_then_fail(void)
{
    stale_pointer();
    return 7;
}

/* One function, at one depth, reached from two places: two mistakes and two stacks. */
SCENARIO two_callers(void)
{
    stale_pointer();
    stale_pointer();
    return 0;
}

SCENARIO unregister_twice(void)
{
    set_up(false);
    cudaGraphicsUnregisterResource(handle);
    return tear_down(0);
}

SCENARIO never_unregister(void)
{
    set_up(false);
    direct3d_release();
    return 0;
}

SCENARIO exit_with_work_queued(void)
{
    set_up(false);
    cudaMemsetAsync(map(), 0, 4000, NULL);
    return 0;
}

SCENARIO refused_call(void)
{
    set_up(false);
    unmap();
    return tear_down(0);
}

SCENARIO read_device_pointer(void)
{
    set_up(false);
    return ((volatile char *)map())[12];
}

SCENARIO read_array_handle(void)
{
    cudaArray_t array;

    set_up(true);
    cudaGraphicsMapResources(1, &handle, NULL);
    cudaGraphicsSubResourceGetMappedArray(&array, handle, 0, 0);
    return ((volatile char *)array)[64];
}

SCENARIO store_after_unlock(void)
{
    D3D11_MAPPED_SUBRESOURCE mapped;

    set_up(false);
    ID3D11DeviceContext_Map(context, resource, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    ID3D11DeviceContext_Unmap(context, resource, 0);
    *(volatile char *)mapped.pData = 1;
    return tear_down(0);
}

static void own_handler(int number)
{
    _exit(number + 30);
}

SCENARIO own_fault(void)
{
    static volatile char *volatile wild = (char *)16;

    signal(SIGSEGV, own_handler);
    set_up(false);
    map();
    return *wild;
}

static void tidy_at_exit(void)
{
    cudaMemset(map(), 0, 4);
    unmap();
    tear_down(0);
}

SCENARIO tidy_in_a_handler(void)
{
    atexit(tidy_at_exit);
    set_up(false);
    return 0;
}

/* The child changes only its own copy, and answers only for itself. */
SCENARIO fork_after_use(void)
{
    char byte = 0;
    int status = 0;

    set_up(false);
    void *pointer = map();
    cudaMemset(pointer, 1, 1);
    if (fork() == 0)
        exit(cudaMemset(pointer, 2, 1) || cudaMemcpy(&byte, pointer, 1, cudaMemcpyDeviceToHost) ||
             byte != 2);
    wait(&status);
    cudaMemcpy(&byte, pointer, 1, cudaMemcpyDeviceToHost);
    unmap();
    return tear_down(status != 0 || byte != 1);
}

/* Each of the three failure paths is wrong in its own way. */
SCENARIO careless(void)
{
    void *first, *second;

    if (cudaMalloc(&first, 16))
        abort();
    if (cudaMalloc(&second, 16))
        return 1;
    if (cudaMemset(first, 0, 16))
        pause();
    cudaFree(first);
    cudaDeviceReset();
    return 0;
}

SCENARIO careful(void)
{
    int count = 0;

    return cudaGetDeviceCount(&count) || cudaSetDevice(count - 1);
}

static bool calls_after_shutdown;

static void call_after_shutdown(int status, void *unused)
{
    (void)status, (void)unused;
    if (calls_after_shutdown)
        printf("%d %d\n", cudaGraphicsMapResources(1, &handle, NULL),
               cuGraphicsMapResources(1, (void *)&handle, NULL));
}

/* Registered before any library's constructor, and so run after the emulator's own handler. */
static void register_first(void)
{
    on_exit(call_after_shutdown, NULL);
}

__attribute__((used, section(".preinit_array"))) static void (*const first)(void) = register_first;

SCENARIO after_shutdown(void)
{
    calls_after_shutdown = true;
    return correct();
}

int main(int argc, char **argv)
{
#define ROW(name)   \
    {               \
#name, name \
    }
    static const struct {
        const char *name;
        int (*run)(void);
    } scenarios[] = {
        ROW(correct),
        ROW(stale_pointer),
        ROW(stale_pointer_then_fail),
        ROW(two_callers),
        ROW(unregister_twice),
        ROW(never_unregister),
        ROW(exit_with_work_queued),
        ROW(refused_call),
        ROW(read_device_pointer),
        ROW(read_array_handle),
        ROW(store_after_unlock),
        ROW(own_fault),
        ROW(tidy_in_a_handler),
        ROW(fork_after_use),
        ROW(careless),
        ROW(careful),
        ROW(after_shutdown),
    };

    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0)
            return scenarios[i].run();
    }
    return 99;
}

// The cost of mapping, and of the checks on mapped resources.
#include "../../examples/demo/paint.h"
extern "C" {
#include "timing.h"
}

#include <cudaD3D10.h>
#include <cuda_d3d10_interop.h>
#include <cuemu/cuemu.h>
#include <d3d10.h>

#include <cstdio>
#include <fstream>
#include <unistd.h>
#include <vector>

#define VERIFY(condition) \
    ((condition) ? void() : give_up("%s is false: %s", #condition, cuemu_last_reason()))

const int cycles_per_run = 20000;
static ID3D10Device *device;

static ID3D10Resource *texture_create(unsigned width, unsigned height)
{
    const D3D10_TEXTURE2D_DESC desc = {width,
                                       height,
                                       1,
                                       1,
                                       DXGI_FORMAT_R8G8B8A8_UNORM,
                                       {1, 0},
                                       D3D10_USAGE_DEFAULT,
                                       D3D10_BIND_SHADER_RESOURCE};
    ID3D10Texture2D *texture = nullptr;

    VERIFY(SUCCEEDED(device->CreateTexture2D(&desc, nullptr, &texture)));
    return texture;
}

struct Registered {
    ID3D10Resource *texture;
    cudaGraphicsResource_t handle = nullptr;

    Registered(unsigned width, unsigned height, bool is_legacy)
        : texture(texture_create(width, height))
    {
        VERIFY(!(is_legacy ? cudaD3D10RegisterResource(texture, 0)
                           : cudaGraphicsD3D10RegisterResource(&handle, texture, 0)));
    }

    void release() const
    {
        VERIFY(!(handle ? cudaGraphicsUnregisterResource(handle)
                        : cudaD3D10UnregisterResource(texture)));
        texture->Release();
    }
};

static void legacy_cycle(Registered &item)
{
    void *pointer = nullptr;

    VERIFY(!cudaD3D10MapResources(1, &item.texture) &&
           !cudaD3D10ResourceGetMappedPointer(&pointer, item.texture, 0) &&
           !cudaD3D10UnmapResources(1, &item.texture) && pointer);
}

static void driver_cycle(Registered &item)
{
    CUdeviceptr pointer = 0;

    VERIFY(!cuD3D10MapResources(1, &item.texture) &&
           !cuD3D10ResourceGetMappedPointer(&pointer, item.texture, 0) &&
           !cuD3D10UnmapResources(1, &item.texture) && pointer);
}

static void graphics_cycle(Registered &item)
{
    cudaArray_t array = nullptr;

    VERIFY(!cudaGraphicsMapResources(1, &item.handle) &&
           !cudaGraphicsSubResourceGetMappedArray(&array, item.handle, 0, 0) &&
           !cudaGraphicsUnmapResources(1, &item.handle) && array);
}

// Cycles ten of the resources, spread over all that are registered.
struct Cycles {
    void (*cycle)(Registered &);
    std::vector<Registered> items;

    Cycles(void (*chosen)(Registered &), size_t count, unsigned edge) : cycle(chosen)
    {
        while (items.size() < count)
            items.emplace_back(edge, edge, cycle != graphics_cycle);
    }

    ~Cycles()
    {
        for (const Registered &item : items)
            item.release();
    }

    static void run(void *data)
    {
        Cycles &self = *static_cast<Cycles *>(data);

        for (size_t i = 0; i < cycles_per_run; i++)
            self.cycle(self.items[i % 10 * (self.items.size() / 10)]);
    }
};

static double nanoseconds_a_cycle(const contender &timed)
{
    return timed.seconds / cycles_per_run * 1e9;
}

static void mapping_print(const char *name, void (*cycle)(Registered &))
{
    Cycles small(cycle, 10, 4), large(cycle, 10, 8192);
    contender few[] = {{Cycles::run, &small}, {Cycles::run, &large}};

    race(few, 2, 0.5);
    Cycles crowd(cycle, 100000, 4);
    contender many = {Cycles::run, &crowd};
    race(&many, 1, 0.3);
    std::printf("  %-18s %7.0f %10.0f %14.0f\n", name, nanoseconds_a_cycle(few[0]),
                nanoseconds_a_cycle(few[1]), nanoseconds_a_cycle(many));
}

// A frame of one kernel, on a mapped texture or on plain memory, where no interop check applies.
struct Frame {
    int width, height;
    ID3D10Resource *texture;
    void *texels;
    size_t pitch;

    static void run(void *data)
    {
        Frame &self = *static_cast<Frame *>(data);

        if (self.texture)
            VERIFY(!cudaD3D10MapResources(1, &self.texture) &&
                   !cudaD3D10ResourceGetMappedPointer(&self.texels, self.texture, 0) &&
                   !cudaD3D10ResourceGetMappedPitch(&self.pitch, nullptr, self.texture, 0));
        paint(self.texels, self.pitch, self.width, self.height, 0);

        unsigned last = 0;
        const char *row = static_cast<char *>(self.texels) + (self.height - 1) * self.pitch;
        VERIFY(!cudaMemcpy(&last, row + (self.width - 1) * sizeof last, sizeof last,
                           cudaMemcpyDeviceToHost));
        VERIFY(last == pattern(self.width - 1, self.height - 1, self.width, self.height, 0));
        if (self.texture)
            VERIFY(!cudaD3D10UnmapResources(1, &self.texture));
    }
};

static void checks_print(int width, int height, unsigned flags)
{
    const Registered item(width, height, true);
    Frame mapped = {width, height, item.texture}, plain = {width, height};
    contender both[] = {{Frame::run, &plain}, {Frame::run, &mapped}};

    VERIFY(!cudaD3D10ResourceSetMapFlags(item.texture, flags));
    VERIFY(!cudaMallocPitch(&plain.texels, &plain.pitch, size_t{4} * width, height));
    race(both, 2, 0.7);
    std::printf("  %4dx%-4d %-13s %8.3f ms %+7.0f%%\n", width, height,
                flags ? "WriteDiscard" : "None", both[1].seconds * 1e3,
                (both[1].seconds / both[0].seconds - 1) * 100);
    VERIFY(!cudaFree(plain.texels));
    item.release();
}

static size_t resident_bytes()
{
    size_t total = 0, resident = 0;

    VERIFY(std::ifstream("/proc/self/statm") >> total >> resident);
    return resident * getpagesize();
}

static void memory_print()
{
    const size_t before = resident_bytes();
    Registered huge(8192, 8192, true), tiny(4, 4, true);
    Frame frame = {4, 4, tiny.texture};

    legacy_cycle(huge);
    std::printf("  a 256 MiB texture, created and mapped: %zu KiB\n",
                (resident_bytes() - before) >> 10);
    for (int i = 0; i < 1000; i++)
        Frame::run(&frame);

    const size_t warm = resident_bytes();
    for (int i = 0; i < 1000000; i++)
        Frame::run(&frame);
    std::printf("  a million more frames: %zd KiB\n",
                static_cast<ssize_t>(resident_bytes() - warm) / 1024);
    huge.release();
    tiny.release();
}

int main()
{
    VERIFY(SUCCEEDED(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0,
                                       D3D10_SDK_VERSION, &device)));
    std::puts("Resident memory gained");
    memory_print();

    std::printf("Map, query and unmap, ns %3s %10s %14s\n", "4x4", "8192x8192", "among 100,000");
    mapping_print("runtime, legacy", legacy_cycle);
    mapping_print("driver, legacy", driver_cycle);
    mapping_print("runtime, graphics", graphics_cycle);

    std::puts("A frame on a mapped texture, and its cost over the same kernel on plain memory");
    for (const unsigned flags : {cudaD3D10MapFlagsNone, cudaD3D10MapFlagsWriteDiscard}) {
        checks_print(1920, 1080, flags);
        checks_print(1366, 768, flags);
        checks_print(100, 60, flags);
    }
    VERIFY(cuemu_finding_count(nullptr) == 0);
    device->Release();
}

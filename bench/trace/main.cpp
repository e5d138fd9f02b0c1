// How fast a trace replays, and what recording adds to a frame. All times are CPU times.
#include "../../examples/demo/paint.h"
extern "C" {
#include "timing.h"
}

#include <cuda_d3d10_interop.h>
#include <cuemu/cuemu.h>
#include <d3d10.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <string>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

#define VERIFY(condition) \
    ((condition) ? void() : give_up("%s is false: %s", #condition, cuemu_last_reason()))

const char trace_path[] = "bench.trace";
const unsigned width = 1920, height = 1080, frame_count = 20, round_count = 3;
const size_t row_bytes = width * sizeof(unsigned);
static const char *command;

struct Usage {
    double seconds;
    long peak_kib;
};

static double seconds_from(timeval time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

// The replay also checks every result and hash.
static Usage replay()
{
    const pid_t child = fork();
    rusage usage = {};
    int status = 0;

    if (child == 0)
        _exit(execl(command, command, "replay", "--quiet", trace_path, nullptr));
    VERIFY(wait4(child, &status, 0, &usage) == child && status == 0);
    return {seconds_from(usage.ru_utime) + seconds_from(usage.ru_stime), usage.ru_maxrss};
}

static void small_calls_print(size_t count)
{
    std::ofstream file(trace_path);

    file << "cuemu-trace 1\n"
            "D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, 29, &device)\n"
            "ID3D10Device_CreateTexture2D(device, &{4, 4, 1, 1, DXGI_FORMAT_R32_UINT, {1, 0}, 0, "
            "D3D10_BIND_SHADER_RESOURCE}, NULL, &texture)\n"
            "cudaD3D10RegisterResource(texture, 0)\n";
    for (size_t i = 0; i < count / 8; i++)
        file << "cudaD3D10MapResources(1, {texture}) == cudaSuccess\n"
                "cudaD3D10ResourceGetMappedPointer(&mapped, texture, 0) == cudaSuccess\n"
                "cudaD3D10ResourceGetMappedPitch(&pitch, NULL, texture, 0) == cudaSuccess\n"
                "cudaMemset(mapped + 2 * pitch, 255, 16) == cudaSuccess\n"
                "cudaD3D10UnmapResources(1, {texture}) == cudaSuccess\n"
                "cudaGetLastError() == cudaSuccess\n"
                "ID3D10Texture2D_AddRef(texture) == 3\n"
                "ID3D10Texture2D_Release(texture) == 2\n";
    file.close();
    VERIFY(file);

    Usage best = replay();
    for (unsigned i = 1; i < round_count; i++)
        best.seconds = std::min(best.seconds, replay().seconds);
    std::printf("  %8zu calls: %5.2f million a second, at most %ld KiB\n", count,
                static_cast<double>(count) / best.seconds * 1e-6, best.peak_kib);
}

enum Loop { KERNEL, READ_BACK, SAME_UPLOAD, NEW_UPLOAD };

struct Scene {
    ID3D10Device *device = nullptr;
    ID3D10Resource *texture = nullptr;
    std::vector<unsigned> pixels = std::vector<unsigned>(size_t{width} * height), copy = pixels;

    Scene()
    {
        const D3D10_TEXTURE2D_DESC desc = {width,
                                           height,
                                           1,
                                           1,
                                           DXGI_FORMAT_R8G8B8A8_UNORM,
                                           {1, 0},
                                           D3D10_USAGE_DEFAULT,
                                           D3D10_BIND_SHADER_RESOURCE};

        VERIFY(!D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0,
                                  D3D10_SDK_VERSION, &device));
        VERIFY(!device->CreateTexture2D(&desc, nullptr,
                                        reinterpret_cast<ID3D10Texture2D **>(&texture)));
        VERIFY(!cudaD3D10RegisterResource(texture, 0));
        for (size_t i = 0; i < pixels.size(); i++)
            pixels[i] = static_cast<unsigned>(i) * 2654435761u;
    }

    ~Scene()
    {
        VERIFY(!cudaD3D10UnregisterResource(texture));
        texture->Release();
        device->Release();
    }

    void frame(Loop loop, int number)
    {
        void *texels = nullptr;
        size_t pitch = 0;

        pixels[0] += loop == NEW_UPLOAD;
        if (loop >= SAME_UPLOAD)
            device->UpdateSubresource(texture, 0, nullptr, pixels.data(), row_bytes, 0);
        VERIFY(!cudaD3D10MapResources(1, &texture) &&
               !cudaD3D10ResourceGetMappedPointer(&texels, texture, 0) &&
               !cudaD3D10ResourceGetMappedPitch(&pitch, nullptr, texture, 0));
        paint(texels, pitch, width, height, number);
        VERIFY(!cudaMemcpy2D(copy.data(), row_bytes, texels, pitch, row_bytes,
                             loop == KERNEL ? 1 : height, cudaMemcpyDeviceToHost));
        VERIFY(copy[9] == pattern(9, 0, width, height, number));
        VERIFY(!cudaD3D10UnmapResources(1, &texture));
    }
};

static double frame_milliseconds(Loop loop, bool is_recorded)
{
    VERIFY(!is_recorded ||
           cuemu_set_options((std::string("record_overwrite=1:record=") + trace_path).c_str()));

    double milliseconds;
    {
        Scene scene;

        scene.frame(loop, 0);
        const clock_t start = clock();
        for (unsigned i = 1; i <= frame_count; i++)
            scene.frame(loop, static_cast<int>(i));
        milliseconds = 1e3 * static_cast<double>(clock() - start) / CLOCKS_PER_SEC / frame_count;
    }
    VERIFY(cuemu_set_options("record="));
    return milliseconds;
}

static void frames_print(const char *name, Loop loop)
{
    double plain = 1e9, recorded = 1e9;
    struct stat facts;

    for (unsigned i = 0; i < round_count; i++) {
        plain = std::min(plain, frame_milliseconds(loop, false));
        recorded = std::min(recorded, frame_milliseconds(loop, true));
    }
    replay();
    VERIFY(stat(trace_path, &facts) == 0);
    std::printf("  %-34s %6.2f %9.2f %6.2f %10lld\n", name, plain, recorded, recorded / plain,
                static_cast<long long>(facts.st_size) >> 10);
}

int main(int argc, char **argv)
{
    VERIFY(argc == 2);
    command = argv[1];
    std::puts("Replaying small calls");
    small_calls_print(200000);
    small_calls_print(4000000);

    std::printf("A 1080p frame, ms %25s %9s %6s %10s\n", "plain", "recorded", "ratio",
                "trace, KiB");
    frames_print("kernel", KERNEL);
    frames_print("kernel, read-back", READ_BACK);
    frames_print("the same upload, kernel, read-back", SAME_UPLOAD);
    frames_print("a new upload, kernel, read-back", NEW_UPLOAD);
    std::remove(trace_path);
}

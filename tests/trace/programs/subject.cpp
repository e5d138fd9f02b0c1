// Programs to record. The argument picks one, and each checks its own results.
#include "kernels.h"
#include "must.h"

#include <cuda_d3d10_interop.h>
#include <cuemu/cuemu.h>
#include <d3d10.h>

#include <csignal>
#include <cstring>
#include <map>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

// Its rows fill their pitch under seed 0, so that the width cannot be told from it by value.
struct Mapped {
    ID3D10Device *device = nullptr;
    ID3D10Resource *texture = nullptr;
    Image image = {nullptr, 64, 5, 0};

    Mapped()
    {
        const D3D10_TEXTURE2D_DESC desc = {64,
                                           5,
                                           1,
                                           1,
                                           DXGI_FORMAT_R32_UINT,
                                           {1, 0},
                                           D3D10_USAGE_DEFAULT,
                                           D3D10_BIND_SHADER_RESOURCE};

        must(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_SDK_VERSION,
                               &device));
        must(device->CreateTexture2D(&desc, nullptr,
                                     reinterpret_cast<ID3D10Texture2D **>(&texture)));
        must(cudaD3D10RegisterResource(texture, 0));
        must(cudaD3D10MapResources(1, &texture));
        must(cudaD3D10ResourceGetMappedPitch(&image.pitch, nullptr, texture, 0));
        must(cudaD3D10ResourceGetMappedPointer(reinterpret_cast<void **>(&image.texels), texture,
                                               0));
    }

    ~Mapped()
    {
        must(cudaD3D10UnmapResources(1, &texture));
        must(cudaD3D10UnregisterResource(texture));
        texture->Release();
        device->Release();
    }
};

static void pitches()
{
    Mapped mapped;
    const Image &image = mapped.image;
    const size_t size = image.pitch * image.height, stride = image.pitch / 4;
    std::vector<unsigned> copy(size / 4);

    for (auto number : {number_by_bytes, number_by_elements, number_by_struct, number_by_symbol}) {
        must(cudaMemset(image.texels, 0, size));
        number(image);
        must(cudaMemcpy(copy.data(), image.texels, size, cudaMemcpyDeviceToHost));
        must(copy[4 * stride + 63] == 4063);
    }
    copy[3 * stride + 2] = 77;
    must(cudaMemcpy(image.texels, copy.data(), size, cudaMemcpyHostToDevice));
    must(cudaMemcpy(copy.data(), image.texels + 3 * stride + 2, 4, cudaMemcpyDeviceToHost));
    must(copy[0] == 77);
}

static void shared_memory()
{
    alignas(4096) static unsigned registered[1024];
    unsigned *pinned = nullptr, *managed = nullptr, *device = nullptr;
    cudaStream_t stream = nullptr;

    must(cudaStreamCreate(&stream));
    must(cudaMallocHost(&pinned, 64));
    must(cudaMallocManaged(&managed, 64));
    must(cudaMalloc(&device, 64));
    must(cudaHostRegister(registered, sizeof registered, 0));
    for (unsigned round = 1; round <= 3; round++) {
        pinned[3] = managed[5] = round;
        must(cudaMemcpyAsync(device, pinned, 64, cudaMemcpyHostToDevice, stream));
        double_words(device, 16, stream);
        double_words(managed, 16, stream);
        must(cudaMemcpyAsync(registered + 8, device, 64, cudaMemcpyDeviceToHost, stream));
        must(cudaStreamSynchronize(stream));
        must(registered[11] == 2 * round && managed[5] == 2 * round);
    }
    must(cudaDeviceReset());
}

static void symbols()
{
    const cudaChannelFormatDesc channels = cudaCreateChannelDesc<float>();
    const float texels[] = {0, 4, 8, 12};
    cudaArray_t array = nullptr;

    must(add_to_managed(2) == 42 && add_to_managed(5) == 47);
    must(cudaMallocArray(&array, &channels, 4));
    must(cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice));
    must(sample_reference(array, cudaFilterModePoint) == 4);
    must(sample_reference(array, cudaFilterModeLinear) == 3);
    must(cudaFreeArray(array));
}

static void threads()
{
    must(cudaSetDevice(0));
    for (int round = 0; round < 300; round++) {
        std::thread([] { must(cudaSetDevice(99) && cudaPeekAtLastError()); }).join();
        must(!cudaGetLastError());
    }
}

static void repeats()
{
    std::vector<unsigned char> bytes(4096);
    void *device = nullptr;

    for (size_t i = 0; i < bytes.size(); i++)
        bytes[i] = static_cast<unsigned char>(i * i >> 3);
    for (int round = 0; round < 3000; round++) {
        must(cudaMalloc(&device, bytes.size()));
        must(cudaMemcpy(device, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
        must(cudaFree(device));
    }
}

static void stand_in()
{
    Mapped mapped;
    unsigned texel = 0;

    must(cuemu_launch(
        [](void *data) {
            const Image &image = *static_cast<Image *>(data);
            const char *row = reinterpret_cast<char *>(image.texels) + 2 * image.pitch;

            std::memset(cuemu_device_bytes(row, 8, CUEMU_WRITE), 7, 8);
        },
        &mapped.image, sizeof mapped.image, nullptr));
    must(cudaMemcpy(&texel, mapped.image.texels + mapped.image.pitch / 2, 4,
                    cudaMemcpyDeviceToHost));
    must(texel == 0x07070707);
}

static void killed()
{
    Mapped mapped;

    std::raise(SIGKILL);
}

static void device_pointer_read()
{
    Mapped mapped;

    must(0 != *static_cast<volatile unsigned *>(mapped.image.texels + 1));
}

static void double_free()
{
    void *device = nullptr;

    must(cudaMalloc(&device, 16));
    must(cudaFree(device));
    cudaFree(device);
}

static void forks()
{
    int count = 0;

    must(cudaGetDeviceCount(&count));
    if (fork() == 0)
        std::exit(cudaSetDevice(0));
    wait(nullptr);
    must(cudaGetDevice(&count));
}

static void upload()
{
    const std::vector<unsigned char> bytes(64, 7);
    void *device = nullptr;

    must(cudaMalloc(&device, bytes.size()));
    must(cudaMemcpy(device, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
    must(cudaFree(device));
}

static void child_records()
{
    upload();
    if (fork() == 0) {
        must(cuemu_set_options("record=child"));
        upload();
        std::exit(0);
    }
    wait(nullptr);
}

// It has a device's vtable, and is no object that cuemu has made.
static void forged_object()
{
    Mapped mapped;
    void *forged = *reinterpret_cast<void **>(mapped.device);

    reinterpret_cast<IUnknown *>(&forged)->AddRef();
}

static void a_bit_of_everything()
{
    Mapped mapped;

    must(cuemu_set_options("seed=0:memory=1G"));
    upload();
    must(add_to_managed(2) == 42);
    puts("finished");
}

int main(int argc, char **argv)
{
    const std::map<std::string, void (*)()> programs = {
        {"pitches", pitches},
        {"shared_memory", shared_memory},
        {"symbols", symbols},
        {"threads", threads},
        {"repeats", repeats},
        {"stand_in", stand_in},
        {"killed", killed},
        {"device_pointer_read", device_pointer_read},
        {"forks", forks},
        {"double_free", double_free},
        {"child_records", child_records},
        {"forged_object", forged_object},
        {"a_bit_of_everything", a_bit_of_everything}};

    if (argc > 1)
        programs.at(argv[1])();
}

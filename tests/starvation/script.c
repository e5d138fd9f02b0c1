/* Fails each allocation of the test controls, reports and start-up. */
#define COBJMACROS
#include "stress/check.h"
#include "sweep.h"

#include <cuda_d3d11_interop.h>
#include <cuda_runtime_api.h>
#include <cuemu/replay.h>
#include <d3d11.h>

#include <string.h>
#include <unistd.h>

void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **binary);
void __cudaRegisterManagedVar(void **binary, void **pointer, const char *unused, const char *name,
                              int is_external, size_t size);
void __cudaUnregisterFatBinary(void **binary);

enum { FEWEST_ALLOCATIONS = 50 };

/* Whether the call has to be made again. It may fail once, and must then name the cause. */
static bool is_starved(bool has_succeeded, const char *text, int line)
{
    static bool was_starved;
    const char *reason = cuemu_last_reason();

    allocator_end_call();
    if (has_succeeded)
        return false;
    check(allocator_has_failed() && !was_starved && strcasestr(reason, "memory"), text, line);
    return was_starved = true;
}

#define RETRY(success) while (allocator_begin_call(), is_starved(success, #success, __LINE__))
#define ONCE(statement) (allocator_begin_call(), (void)(statement), allocator_end_call())

struct scene {
    ID3D11Device *device;
    ID3D11Resource *texture;
    cudaGraphicsResource_t handle;
};

static struct scene scene_open(void)
{
    const D3D11_TEXTURE2D_DESC desc = {
        8, 8, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    struct scene scene;

    CHECK(SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                      D3D11_SDK_VERSION, &scene.device, NULL, NULL)));
    CHECK(
        SUCCEEDED(ID3D11Device_CreateTexture2D(scene.device, &desc, NULL, (void *)&scene.texture)));
    CHECK(!cudaGraphicsD3D11RegisterResource(&scene.handle, scene.texture, 0));
    return scene;
}

static bool scene_close(struct scene scene)
{
    return !cudaGraphicsUnregisterResource(scene.handle) &&
           !ID3D11Resource_Release(scene.texture) && !ID3D11Device_Release(scene.device);
}

static void count_run(void *data)
{
    ++**(unsigned **)data;
}

static bool controls_job(const char *name)
{
    const struct scene scene = scene_open();
    FILE *file = fopen(name, "w");
    unsigned runs = 0, *counter = &runs;

    CHECK(file && fputs("extra-release\nalive-at-exit:main\n", file) >= 0 && fclose(file) == 0);
    RETRY(cuemu_set_options("suppressions=controls"));
    RETRY(cuemu_save_png(scene.texture, 0, "picture.png"));
    RETRY(cuemu_matches_png(scene.texture, 0, "picture.png", 0));
    RETRY(cuemu_launch(count_run, &counter, sizeof counter, NULL));
    ONCE(cuemu_set_location(name, 1));
    CHECK(!cudaDeviceSynchronize() && runs == 1);
    return unlink(name) == 0 && unlink("picture.png") == 0 && scene_close(scene);
}

/* The finding must be counted and logged, or the loss reported. */
static bool report_job(const char *name)
{
    cudaEvent_t event;
    cudaError_t error;

    (void)name;
    CHECK(cuemu_set_options("sarif=/dev/null"));
    CHECK(!cudaEventCreate(&event) && !cudaEventDestroy(event));
    ONCE(error = cudaEventDestroy(event));
    CHECK(error == cudaErrorInvalidResourceHandle);
    CHECK(cuemu_finding_count("stale-handle") == 1 || shortage_was_reported());
    ONCE(cuemu_verify());
    return true;
}

static bool registration_job(const char *name)
{
    static const char ptx[] = ".version 6.0\n.target sm_52\n.address_size 64\n"
                              ".visible .global .attribute(.managed) .u32 registration = 7;\n";
    static struct {
        uint32_t magic, version;
        const void *contents, *unused;
    } wrapper = {0x466243B1, 1, ptx, NULL};
    static void *variable;
    void **binary;

    ONCE(binary = __cudaRegisterFatBinary(&wrapper));
    ONCE(__cudaRegisterManagedVar(binary, &variable, name, name, 0, sizeof(unsigned)));
    ONCE(__cudaRegisterFatBinaryEnd(binary));
    const bool has_value = *(const unsigned *)variable == 7;
    __cudaUnregisterFatBinary(binary);
    return has_value;
}

int main(void)
{
    sweep_run(controls_job, "controls", false);
    sweep_run(report_job, "report", false);
    sweep_run(registration_job, "registration", true);
    return sweep_conclude(FEWEST_ALLOCATIONS) ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "harness.h"

#include <cuda.h>
#include <stdio.h>

static CUdevice device;

static void read_kernel_driver_version(char version[static 32])
{
    FILE *file = fopen("/proc/driver/nvidia/version", "r");

    if (!file)
        return;
    /* The release is the first word that starts with a digit. */
    while (fscanf(file, "%31s", version) == 1 && (*version < '0' || *version > '9'))
        *version = '\0';
    fclose(file);
}

void suite_open(char *description, size_t size)
{
    char name[128], driver[32] = "";
    int version;
    CUcontext context;

    REQUIRE(cuInit(0));
    REQUIRE(cuDeviceGet(&device, 0));
    REQUIRE(cuDevicePrimaryCtxRetain(&context, device));
    REQUIRE(cuCtxSetCurrent(context));
    REQUIRE(cuDeviceGetName(name, sizeof name, device));
    REQUIRE(cuDriverGetVersion(&version));
    read_kernel_driver_version(driver);
    snprintf(description, size, "%s, CUDA %d.%d%s%s", name, version / 1000, version % 1000 / 10,
             *driver ? ", driver " : "", driver);
}

void suite_close(void)
{
    REQUIRE(cuDevicePrimaryCtxRelease(device));
}

#include "driver/codes.h"

#include "driver/bodies.h"

#include <driver_types.h>
#include <string.h>

static const struct code runtime_codes[] = {
#define ERROR_CODE(name, number, text) {number, #name, text},
#include <cuemu_host/runtime_errors.def>
#undef ERROR_CODE
    {0},
};

static const struct code driver_codes[] = {
#define ERROR_CODE(name, number) {number, #name, NULL},
#include <cuemu_host/driver_errors.def>
#undef ERROR_CODE
    {0},
};

/* The APIs number their codes alike, so `runtime` is given only where it has a closer one. */
static const struct translation {
    CUresult driver;
    cudaError_t runtime;
} translations[] = {
    [STATUS_INVALID_VALUE] = {.driver = CUDA_ERROR_INVALID_VALUE},
    [STATUS_INVALID_HANDLE] = {.driver = CUDA_ERROR_INVALID_HANDLE},
    [STATUS_OUT_OF_MEMORY] = {.driver = CUDA_ERROR_OUT_OF_MEMORY},
    [STATUS_NO_ADDRESSES] = {.driver = CUDA_ERROR_OUT_OF_MEMORY},
    [STATUS_NOT_FOUND] = {.driver = CUDA_ERROR_NOT_FOUND},
    [STATUS_NOT_READY] = {.driver = CUDA_ERROR_NOT_READY},
    [STATUS_NOT_SUPPORTED] = {.driver = CUDA_ERROR_NOT_SUPPORTED},
    [STATUS_NOT_PERMITTED] = {.driver = CUDA_ERROR_NOT_PERMITTED},
    [STATUS_ILLEGAL_STATE] = {.driver = CUDA_ERROR_ILLEGAL_STATE},
    [STATUS_NOT_INITIALIZED] = {.driver = CUDA_ERROR_NOT_INITIALIZED},
    [STATUS_SHUT_DOWN] = {.driver = CUDA_ERROR_DEINITIALIZED},
    [STATUS_NO_DEVICE] = {.driver = CUDA_ERROR_NO_DEVICE},
    [STATUS_INVALID_DEVICE] = {.driver = CUDA_ERROR_INVALID_DEVICE},
    [STATUS_INVALID_CONTEXT] = {.driver = CUDA_ERROR_INVALID_CONTEXT},
    [STATUS_CONTEXT_DESTROYED] = {.driver = CUDA_ERROR_CONTEXT_IS_DESTROYED},
    [STATUS_ALREADY_ACTIVE] = {.driver = CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE},
    [STATUS_UNSUPPORTED_LIMIT] = {.driver = CUDA_ERROR_UNSUPPORTED_LIMIT},
    [STATUS_PEER_UNSUPPORTED] = {.driver = CUDA_ERROR_PEER_ACCESS_UNSUPPORTED},
    [STATUS_PEER_ALREADY_ENABLED] = {.driver = CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED},
    [STATUS_PEER_NOT_ENABLED] = {.driver = CUDA_ERROR_PEER_ACCESS_NOT_ENABLED},
    [STATUS_INVALID_PITCH] = {.driver = CUDA_ERROR_INVALID_VALUE, cudaErrorInvalidPitchValue},
    [STATUS_INVALID_DIRECTION] = {.driver = CUDA_ERROR_INVALID_VALUE,
                                  cudaErrorInvalidMemcpyDirection},
    [STATUS_INVALID_CHANNELS] = {.driver = CUDA_ERROR_INVALID_VALUE,
                                 cudaErrorInvalidChannelDescriptor},
    [STATUS_HOST_ALREADY_REGISTERED] = {.driver = CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED},
    [STATUS_HOST_NOT_REGISTERED] = {.driver = CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED},
    [STATUS_INVALID_FILTER] = {.driver = CUDA_ERROR_INVALID_VALUE, cudaErrorInvalidFilterSetting},
    [STATUS_INVALID_NORMALIZATION] = {.driver = CUDA_ERROR_INVALID_VALUE,
                                      cudaErrorInvalidNormSetting},
    [STATUS_INVALID_TEXTURE] = {.driver = CUDA_ERROR_INVALID_HANDLE, cudaErrorInvalidTexture},
    [STATUS_INVALID_SURFACE] = {.driver = CUDA_ERROR_INVALID_HANDLE, cudaErrorInvalidSurface},
    [STATUS_TEXTURE_NOT_BOUND] = {.driver = CUDA_ERROR_INVALID_VALUE,
                                  cudaErrorInvalidTextureBinding},
    [STATUS_INTEROP_UNAVAILABLE] = {.driver = CUDA_ERROR_INVALID_CONTEXT, cudaErrorInvalidDevice},
    [STATUS_ADAPTER_WITHOUT_CUDA] = {.driver = CUDA_ERROR_NOT_FOUND, cudaErrorUnknown},
    [STATUS_NOT_BOUND] = {.driver = CUDA_ERROR_INVALID_CONTEXT, cudaErrorUnknown},
    [STATUS_D3D9_NOT_BOUND] = {.driver = CUDA_ERROR_INVALID_GRAPHICS_CONTEXT},
    [STATUS_FORMAT_REFUSED] = {.driver = CUDA_ERROR_INVALID_VALUE},
    [STATUS_ALREADY_MAPPED] = {.driver = CUDA_ERROR_ALREADY_MAPPED},
    [STATUS_NOT_MAPPED] = {.driver = CUDA_ERROR_NOT_MAPPED},
    [STATUS_NOT_MAPPED_AS_ARRAY] = {.driver = CUDA_ERROR_NOT_MAPPED_AS_ARRAY},
    [STATUS_NOT_MAPPED_AS_POINTER] = {.driver = CUDA_ERROR_NOT_MAPPED_AS_POINTER},
    [STATUS_FILE_NOT_FOUND] = {.driver = CUDA_ERROR_FILE_NOT_FOUND},
    [STATUS_INVALID_IMAGE] = {.driver = CUDA_ERROR_INVALID_IMAGE},
    [STATUS_NO_PTX] = {.driver = CUDA_ERROR_NO_BINARY_FOR_GPU},
    [STATUS_INVALID_PTX] = {.driver = CUDA_ERROR_INVALID_PTX},
    [STATUS_UNSUPPORTED_PTX_VERSION] = {.driver = CUDA_ERROR_UNSUPPORTED_PTX_VERSION},
    [STATUS_INVALID_SYMBOL] = {.driver = CUDA_ERROR_NOT_FOUND, cudaErrorInvalidSymbol},
    [STATUS_INVALID_KERNEL] = {.driver = CUDA_ERROR_NOT_FOUND, cudaErrorInvalidDeviceFunction},
    [STATUS_MISSING_CONFIGURATION] = {.driver = CUDA_ERROR_INVALID_VALUE,
                                      cudaErrorMissingConfiguration},
    [STATUS_LAUNCH_OUT_OF_RESOURCES] = {.driver = CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES},
    [STATUS_ILLEGAL_ADDRESS] = {.driver = CUDA_ERROR_ILLEGAL_ADDRESS},
    [STATUS_MISALIGNED_ADDRESS] = {.driver = CUDA_ERROR_MISALIGNED_ADDRESS},
    [STATUS_ILLEGAL_INSTRUCTION] = {.driver = CUDA_ERROR_ILLEGAL_INSTRUCTION},
    [STATUS_STACK_OVERFLOW] = {.driver = CUDA_ERROR_HARDWARE_STACK_ERROR},
    [STATUS_ASSERT] = {.driver = CUDA_ERROR_ASSERT},
    [STATUS_LAUNCH_TIMEOUT] = {.driver = CUDA_ERROR_LAUNCH_TIMEOUT},
    [STATUS_LAUNCH_FAILED] = {.driver = CUDA_ERROR_LAUNCH_FAILED},
};

int32_t driver_code_from_status(enum status status)
{
    const bool is_listed =
        status == STATUS_OK || (status < ARRAY_SIZE(translations) && translations[status].driver);

    return (int32_t)(is_listed ? translations[status].driver : CUDA_ERROR_UNKNOWN);
}

int32_t runtime_code_from_status(enum status status)
{
    const bool differs = status < ARRAY_SIZE(translations) && translations[status].runtime;

    return differs ? (int32_t)translations[status].runtime : driver_code_from_status(status);
}

static const struct code *code_find(const struct code *code, int32_t number)
{
    while (code->name && code->number != number)
        code++;
    return code->name ? code : NULL;
}

static bool code_from_name(const struct code *code, const char *name, int32_t *number)
{
    while (code->name && strcmp(code->name, name) != 0)
        code++;
    *number = code->number;
    return code->name != NULL;
}

const struct code *runtime_code_find(int32_t number)
{
    return code_find(runtime_codes, number);
}

const char *runtime_code_name(int32_t number)
{
    const struct code *code = runtime_code_find(number);

    return code ? code->name : NULL;
}

const char *driver_code_name(int32_t number)
{
    const struct code *code = code_find(driver_codes, number);

    return code ? code->name : NULL;
}

bool runtime_code_from_name(const char *name, int32_t *number)
{
    return code_from_name(runtime_codes, name, number);
}

bool driver_code_from_name(const char *name, int32_t *number)
{
    return code_from_name(driver_codes, name, number);
}

enum status impl_cuGetErrorName(CUresult error, const char **name)
{
    REQUIRE(name);
    *name = driver_code_name((int32_t)error);
    return *name ? STATUS_OK : fail(STATUS_INVALID_VALUE, "%u is not a CUresult", error);
}

enum status impl_cuGetErrorString(CUresult error, const char **text)
{
    const struct code *twin = runtime_code_find((int32_t)error);

    REQUIRE(text);
    TRY(impl_cuGetErrorName(error, text));
    if (twin)
        *text = twin->text;
    return STATUS_OK;
}

#include "crosscheck/leeway.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_pending(const char *code)
{
    return strcmp(code, "cudaErrorNotReady") == 0 || strcmp(code, "CUDA_ERROR_NOT_READY") == 0 ||
           strcmp(code, "S_FALSE") == 0;
}

const char *output_leeway(const char *call, const char *subject, const char *expected,
                          const char *actual)
{
    static const char machine[] = "it describes the machine",
                      layout[] = "it is an address or a pitch";
    static const struct {
        const char *call, *subject, *reason;
    } rules[] = {
        {"*", "*[Pp]itch", layout},
        {"*", "*.@(pBits|pData|ptr|devicePointer|hostPointer)", layout},
        {"cudaGetDeviceProperties", "*", machine},
        {"cu?(da)DeviceGet@(Name|Uuid*|Luid|PCIBusId|Properties|Attribute)", "*", machine},
        {"@(cuDeviceTotalMem*|cu?(da)MemGetInfo*|cuDeviceComputeCapability)", "*", machine},
        {"cu*@(Driver|Runtime)GetVersion", "*", machine},
        {"cu?(da)@(FuncGetAttribute|Occupancy)*", "*", "it depends on the machine code"},
        {"*_@(GetAdapterIdentifier|GetDeviceCaps)", "*", machine},
        {"*_@(GetAdapterDisplayMode|GetDisplayMode|EnumAdapterModes)*", "*", machine},
        {"IDXGI@(Adapter|Output)*_GetDesc*", "*", machine},
        {"*_Check@(FormatSupport|FeatureSupport|Multisample*)", "*", machine},
        {"D3D11CreateDevice*", "*feature_level", machine},
    };

    if (strstr(call, "ByPCIBusId"))
        return machine;
    if (strcmp(subject, "the result") == 0)
        return fnmatch("*@(Query|_GetData)*", call, FNM_EXTMATCH) == 0 &&
                       (is_pending(expected) || is_pending(actual))
                   ? "it depends on timing"
                   : NULL;
    for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
        if (fnmatch(rules[i].call, call, FNM_EXTMATCH) == 0 &&
            fnmatch(rules[i].subject, subject, FNM_EXTMATCH) == 0)
            return rules[i].reason;
    }
    return NULL;
}

bool ptx_is_approximate(const char *text)
{
    return strstr(text, ".version ") &&
           (strstr(text, ".approx") || strstr(text, "div.full") || strstr(text, "__nv_"));
}

static bool floats_are_close(const uint8_t *expected, const uint8_t *actual, size_t size)
{
    const float bound = 0x1p-18F;

    for (size_t at = 0; at + sizeof(float) <= size; at += sizeof(float)) {
        float a, b;

        memcpy(&a, expected + at, sizeof a);
        memcpy(&b, actual + at, sizeof b);
        /* Small integers read as subnormal floats, and would all be close. */
        if (memcmp(expected + at, actual + at, sizeof a) != 0 &&
            !(isnormal(a) && isnormal(b) && fabsf(a - b) <= bound * fmaxf(fabsf(a), fabsf(b))))
            return false;
    }
    return size % sizeof(float) == 0;
}

const char *maths_leeway(const uint8_t *expected, const uint8_t *actual, size_t size)
{
    size_t close = 0;

    while (close < size && abs(expected[close] - actual[close]) <= 1)
        close++;
    return close == size || floats_are_close(expected, actual, size)
               ? "approximate maths, within the bound"
               : NULL;
}

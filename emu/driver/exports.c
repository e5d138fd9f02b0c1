/* The driver's exported functions, and finding them by name. */
#include "driver/bodies.h"
#include "driver/codes.h"
#include "gpu/thread.h"

static enum status driver_meet(enum call_traits need)
{
    if (need == NEEDS_NOTHING)
        return STATUS_OK;
    return need == NEEDS_CONTEXT ? context_require_for_driver() : driver_require();
}

static const char *fallible_call(size_t index);

static struct api driver_api = {
    .family = {driver_code_name, driver_code_from_name, fallible_call, CUDA_ERROR_OUT_OF_MEMORY,
               NULL},
    .require = driver_meet,
    .code_from_status = driver_code_from_status,
};

__attribute__((constructor)) static void driver_api_add(void)
{
    faults_add_family(&driver_api.family);
}

#define ROW(symbol, name, body, since, ...) \
    API_EXPORT(driver_api, CUresult, symbol, name, body, __VA_ARGS__)
#include "driver/rows.def"

static const struct entry_point {
    const char *name;
    int since;
    unsigned traits;
    void (*function)(void);
} entry_points[] = {
#define ROW(symbol, name, body, since, traits, ...) {#name, since, traits, (void (*)(void))symbol},
#include "driver/rows.def"
};

static const char *fallible_call(size_t index)
{
    for (size_t i = 0; i < ARRAY_SIZE(entry_points); i++) {
        if (!(entry_points[i].traits & NO_FAULT) && index-- == 0)
            return entry_points[i].name;
    }
    return NULL;
}

enum status impl_cuGetProcAddress(const char *symbol, void **function, int version,
                                  cuuint64_t flags, CUdriverProcAddressQueryResult *result)
{
    CUdriverProcAddressQueryResult outcome = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    const struct entry_point *best = NULL;

    REQUIRE(symbol);
    REQUIRE(function);
    TRY(flags_check(flags, CU_GET_PROC_ADDRESS_LEGACY_STREAM |
                               CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM));
    if (version > CUDA_VERSION)
        return fail(STATUS_INVALID_VALUE, "version %d is later than this driver's, %d", version,
                    CUDA_VERSION);

    /* A per-thread row follows its twin, and so wins where it is allowed. */
    for (const struct entry_point *each = entry_points;
         each < entry_points + ARRAY_SIZE(entry_points); each++) {
        if (strcmp(each->name, symbol) != 0 ||
            (each->traits & PER_THREAD && flags != CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM))
            continue;
        outcome = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
        if (each->since <= version && (!best || each->since >= best->since))
            best = each;
    }
    *function = best ? (void *)best->function : NULL;
    if (result)
        *result = best ? CU_GET_PROC_ADDRESS_SUCCESS : outcome;
    return STATUS_OK;
}

enum status impl_cuGetProcAddress_v1(const char *symbol, void **function, int version,
                                     cuuint64_t flags)
{
    TRY(impl_cuGetProcAddress(symbol, function, version, flags, NULL));
    return *function ? STATUS_OK
                     : fail(STATUS_NOT_FOUND, "CUDA %d has no '%.100s'", version, symbol);
}

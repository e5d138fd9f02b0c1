/* A context's limits. */
#include "driver/bodies.h"
#include "gpu/context.h"

#include <inttypes.h>

/* Measured: a value is rounded up, and brought within bounds unless it is past `refused_above`. */
static const struct limit_rule {
    uint64_t step, least, most, refused_above;
} limit_rules[LIMIT_COUNT] = {
    [LIMIT_STACK_SIZE] = {16, 0, UINT64_MAX, 512 << 10},
    [LIMIT_PRINTF_FIFO_SIZE] = {256, 512 << 10, 1u << 31, UINT64_MAX},
    [LIMIT_MALLOC_HEAP_SIZE] = {64 << 10, 4 << 20, 17681179680, UINT64_MAX},
    [LIMIT_PENDING_LAUNCHES] = {1, 32, 599186, UINT64_MAX},
    [LIMIT_L2_FETCH_GRANULARITY] = {1, 0, UINT64_MAX, 128},
    [LIMIT_PERSISTING_L2_SIZE] = {3276800, 0, UINT64_MAX, 32768000},
};

static enum status limit_check(CUlimit limit)
{
    if (limit == CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH)
        return fail(STATUS_UNSUPPORTED_LIMIT, "kernels of compute capability 9 cannot synchronise");
    return choice_check("limit", limit, LIMIT_COUNT - 1);
}

enum status impl_cuCtxSetLimit(CUlimit limit, size_t value)
{
    TRY(limit_check(limit));

    const struct limit_rule *rule = &limit_rules[limit];
    struct context *context = context_current();
    if (value > rule->refused_above)
        return fail(STATUS_INVALID_VALUE, "this limit is at most %" PRIu64 ", not %zu",
                    rule->refused_above, value);
    if (limit == CU_LIMIT_MALLOC_HEAP_SIZE && context->heap)
        return fail(
            STATUS_INVALID_VALUE,
            "the heap's size is fixed by the first launch of a kernel that can call malloc");
    value = round_up(min_u64(max_u64(value, rule->least), rule->most), rule->step);
    context->limits[limit] = min_u64(value, rule->most);
    return STATUS_OK;
}

enum status impl_cuCtxGetLimit(size_t *value, CUlimit limit)
{
    REQUIRE(value);
    TRY(limit_check(limit));
    *value = context_current()->limits[limit];
    return STATUS_OK;
}

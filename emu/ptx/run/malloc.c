/* malloc and free in device code. */
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"
#include "ptx/run/heap.h"
#include "ptx/run/window.h"

/* So that an endless loop of malloc ends about as soon as any other. */
enum { STEPS_FOR_A_CALL = 16, BYTES_IN_A_STEP = 256 };

static u64 allocate(struct batch *batch, u64 size)
{
    const u64 address = heap_take(batch->worker->run->launch->heap, size);

    batch->steps += STEPS_FOR_A_CALL;
    if (!address)
        return 0;

    const struct ptx_region *region = heap_region(batch->worker, address);

    if (range_fits(address - region->address, size, region->size))
        memset(region->bytes + (address - region->address), UNWRITTEN_BYTE, size);
    batch->steps += size / BYTES_IN_A_STEP;
    return address;
}

const struct op *run_malloc(struct batch *batch, const struct op *op)
{
    void *results = register_vary(batch, op->out[0], op->wide_outputs);

    FOR_EACH_LANE (lane, &batch->active)
        lane_write(results, op->wide_outputs, lane,
                   allocate(batch, input_lane(batch, op, 0, lane)));
    return op + 1;
}

/* The statuses are an H100's, for a second free and for one of a variable. */
const struct op *run_free(struct batch *batch, const struct op *op)
{
    struct ptx_heap *heap = batch->worker->run->launch->heap;

    FOR_EACH_LANE (lane, &batch->active) {
        const u64 address = input_lane(batch, op, 0, lane);

        if (address && !heap_give_back(heap, address))
            return batch_fail(batch, op, lane,
                              heap_spans(heap, address) ? STATUS_LAUNCH_FAILED
                                                        : STATUS_ILLEGAL_ADDRESS,
                              "free of 0x%llx, which malloc did not give, or which is already free",
                              (unsigned long long)address);
    }
    return op + 1;
}

#include "ptx/run/watch.h"

#include "ptx/run/failure.h"

void watch_begin(struct watch *watch, struct batch *batch, const struct op *op,
                 enum ptx_access access, watch_covers *covers)
{
    watch->touch = (struct ptx_touch){
        .access = access, .worker = batch->worker->number, .spans = watch->spans};
    watch->batch = batch;
    watch->op = op;
    watch->covers = covers;
}

void watch_report(struct watch *watch)
{
    const struct ptx_machine *machine = watch->batch->worker->run->machine;

    if (watch->touch.span_count)
        machine->observe(machine->context, &watch->touch);
    watch->touch.span_count = 0;
}

void ptx_touch_place(const struct ptx_touch *touch, uint64_t offset, struct ptx_place *place)
{
    const struct watch *watch = CONTAINER_OF(touch, struct watch, touch);
    u32 culprit = first_active_lane(watch->batch);

    FOR_EACH_LANE (lane, &watch->batch->active) {
        if (watch->covers && watch->covers(watch, lane, offset)) {
            culprit = lane;
            break;
        }
    }
    batch_place(watch->batch, watch->op, culprit, place);
}

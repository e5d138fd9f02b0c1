#include "d3d1x/pipeline.h"

struct binding pipeline_binding(const struct pipeline *pipeline, enum bank bank, UINT slot)
{
    const struct slots *slots = &pipeline->banks[bank];

    return slot < slots->used ? slots->at[slot] : (struct binding){0};
}

void binding_clear(struct binding *binding)
{
    com_assign(&binding->object, NULL);
}

void pipeline_unbind(struct pipeline *pipeline, const struct com_object *object)
{
    for (const struct slots *slots = pipeline->banks; slots < pipeline->banks + BANK_COUNT;
         slots++) {
        for (UINT i = 0; i < slots->used; i++) {
            if (slots->at[i].object == object)
                binding_clear(&slots->at[i]);
        }
    }
}

void pipeline_reset(struct pipeline *pipeline)
{
    const struct pipeline old = *pipeline;

    /* Dropping an object can run a caller's code, which must find the pipeline whole. */
    *pipeline = (struct pipeline){.blend_factor = {1, 1, 1, 1}, .sample_mask = UINT32_MAX};
    for (const struct slots *slots = old.banks; slots < old.banks + BANK_COUNT; slots++) {
        for (UINT i = 0; i < slots->used; i++)
            com_drop(slots->at[i].object);
        free(slots->at);
    }
}

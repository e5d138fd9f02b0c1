/* Follows each device, resource and stream through a replay. */
#pragma once

#include "common/json.h"
#include "replay/replay.h"

/* The lanes and their pictures grow in `summary`, as page/model.js describes them. */
void lanes_begin(json_t *summary);
/* Notes the state after the call with that index, and adds the lanes that it uses to `call`. */
void lanes_step(const struct replay_step *step, size_t index, json_t *call);
void lanes_end(void);

/* What the call that has just run gave to a name. */
static inline uint64_t binding_evaluate(const struct trace_value *binding)
{
    return replay_evaluate(
        &(struct trace_value){TRACE_FORM_NAME, .name = binding->name, .type = binding->type});
}

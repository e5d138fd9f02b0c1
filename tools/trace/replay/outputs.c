#include "replay/outputs.h"

#include "format/capture.h"
#include "replay/bindings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct walk {
    const struct trace_field *parameter;
    bool compares; /* not after a failure that was not expected */
    bool fills;    /* puts what it sees in the place of _ */
    struct trace_capture capture;
};

static const struct trace_type *interface_identify(const void *object,
                                                   const struct trace_type *declared)
{
    if (!replay.settings.backend->identify)
        return declared;

    const char *name = replay.settings.backend->identify(object);
    return name ? trace_interface_find(name) : NULL;
}

static void name_bind(const struct trace_value *pattern, const struct trace_type *type,
                      const void *bytes)
{
    struct binding *binding = binding_of(pattern->name);
    const enum replay_outcome outcome = replay.step.outcome;

    block_free(binding->block);
    *binding = (struct binding){.value = bytes ? trace_number_load(type, bytes) : 0,
                                .is_declined = outcome == REPLAY_DECLINED,
                                .block = replay.made};
    replay.made = NULL;
    if (type->kind != TRACE_OBJECT || !binding->value || outcome != REPLAY_RAN)
        return;

    const trace_function *const *object = (const void *)(uintptr_t)binding->value;
    binding->object_type = interface_identify(object, pattern->type);
    binding->vtable = binding->object_type ? *object : NULL;
}

static bool value_matches(const struct trace_value *pattern, const struct trace_type *type,
                          const struct trace_value *seen, const void *bytes)
{
    if (pattern->form == TRACE_FORM_REAL) {
        const double wanted = type->size == sizeof(float) ? (float)pattern->real : pattern->real;

        return wanted == seen->real || (isnan(wanted) && isnan(seen->real));
    }
    if (pattern->form == TRACE_FORM_GUID)
        return memcmp(bytes, &pattern->guid->value, type->size) == 0;
    if (pattern->form == TRACE_FORM_TEXT || pattern->form == TRACE_FORM_BYTES)
        return seen->form != TRACE_FORM_NULL && seen->size == pattern->size &&
               memcmp(seen->bytes, pattern->bytes, seen->size) == 0;

    /* A name that a declined call left open matches anything. */
    const enum replay_outcome outcome = replay.step.outcome;
    const uint64_t wanted = trace_number_narrow(type, replay_evaluate(pattern));
    const bool is_open = replay.step.outcome != outcome;
    replay.step.outcome = outcome;
    return is_open || wanted == trace_number_load(type, bytes);
}

static void mismatch_report(const struct walk *walk, const struct trace_field *field,
                            const struct trace_value *pattern, const struct trace_value *seen)
{
    char subject[2 * TRACE_LONGEST_NAME];

    if (walk->parameter == replay.step.statement->call->result)
        snprintf(subject, sizeof subject, "the result");
    else if (field == walk->parameter)
        snprintf(subject, sizeof subject, "%s", field->name);
    else
        snprintf(subject, sizeof subject, "%s.%s", walk->parameter->name, field->name);
    difference_report(subject, value_spell(pattern),
                      seen->form == TRACE_FORM_ANY ? "another value" : value_spell(seen));
}

static void pattern_replace(struct trace_value *pattern, struct trace_value *seen)
{
    if (!replay.settings.writer)
        return;
    seen->member = pattern->member;
    seen->next = pattern->next;
    *pattern = *seen;
}

/* What the trace states is compared even if it is an output that may vary. */
static struct trace_field field_as_steady(const struct trace_field *field)
{
    return (struct trace_field){.name = field->name, .traits = field->traits & TRACE_HEX};
}

/* For what the trace expects of an element that is past the array's count. */
static void absence_report(const struct trace_field *field, struct trace_value *pattern)
{
    if (pattern->form == TRACE_FORM_LIST) {
        for (struct trace_value *item = pattern->first; item; item = item->next)
            absence_report(field, item);
    } else if (pattern->form < TRACE_FORM_ANY) {
        difference_report(field->name, value_spell(pattern), "no such element");
        pattern_replace(pattern, TRACE_VALUE(replay.arena, .form = TRACE_FORM_ANY));
    }
}

static void value_take(struct walk *walk, struct trace_value *pattern,
                       const struct trace_field *field, const struct trace_type *type,
                       const uint8_t *bytes);

/* `bytes` is NULL, here and below, where there is nothing to read. */
static void array_take(struct walk *walk, struct trace_value *pattern,
                       const struct trace_field *field, const struct trace_type *element,
                       const uint8_t *bytes, size_t count)
{
    const struct trace_field steady = field_as_steady(field);
    size_t index = 0;

    if (pattern->form == TRACE_FORM_LIST) {
        for (struct trace_value *item = pattern->first; item; item = item->next, index++) {
            if (bytes && index >= count && walk->compares)
                absence_report(field, item);
            value_take(walk, item, field, element,
                       bytes && index < count ? bytes + index * element->size : NULL);
        }
    } else if (pattern->form == TRACE_FORM_ANY) {
        if (bytes && walk->fills && count * element->size <= TRACE_LONGEST_LINE / 32)
            pattern_replace(pattern,
                            trace_capture_array(&walk->capture, field, element, bytes, count));
    } else if (bytes && walk->compares) {
        struct trace_value *seen = trace_capture_array(
            &walk->capture, &steady, element, bytes,
            min_u64(count, trace_type_is_bytes(element) ? pattern->size : TRACE_LONGEST_LINE / 32));

        if (!value_matches(pattern, element, seen, bytes)) {
            mismatch_report(walk, field, pattern, seen);
            pattern_replace(pattern, seen);
        }
    }
}

static void leaf_compare(struct walk *walk, struct trace_value *pattern,
                         const struct trace_field *field, const struct trace_type *type,
                         const uint8_t *bytes)
{
    const bool is_number = type->kind != TRACE_FLOAT && type->kind != TRACE_STRING;
    const struct trace_field steady = field_as_steady(field);

    if (is_number && value_matches(pattern, type, NULL, bytes))
        return;

    struct trace_value *seen = trace_capture_value(&walk->capture, &steady, type, bytes, NULL);
    if (!is_number && value_matches(pattern, type, seen, bytes))
        return;
    mismatch_report(walk, field, pattern, seen);
    pattern_replace(pattern, seen);
}

static void value_take(struct walk *walk, struct trace_value *pattern,
                       const struct trace_field *field, const struct trace_type *type,
                       const uint8_t *bytes)
{
    if (type->kind == TRACE_ARRAY) {
        array_take(walk, pattern, field, type->target, bytes, type->size / type->target->size);
    } else if (pattern->form == TRACE_FORM_BINDING) {
        name_bind(pattern, type, bytes);
    } else if (pattern->form == TRACE_FORM_LIST) {
        for (struct trace_value *item = pattern->first; item; item = item->next)
            value_take(walk, item, item->member, item->member->type,
                       bytes ? bytes + item->member->offset : NULL);
    } else if (pattern->form == TRACE_FORM_ANY) {
        if (bytes && walk->fills)
            pattern_replace(pattern, trace_capture_value(&walk->capture, field, type, bytes, NULL));
    } else if (bytes && walk->compares) {
        leaf_compare(walk, pattern, field, type, bytes);
    } else if (bytes && walk->fills) {
        pattern_replace(pattern, trace_capture_value(&walk->capture, field, type, bytes, NULL));
    } else if (bytes) {
        pattern_replace(pattern, TRACE_VALUE(replay.arena, .form = TRACE_FORM_ANY));
    }
}

/* False if it is a code other than the expected one. */
static bool result_take(struct walk *walk, struct trace_statement *statement, const void *result)
{
    const struct trace_field *field = walk->parameter = statement->call->result;
    const size_t before = replay.step.difference_count;

    if (!statement->result && walk->fills && field->type->kind != TRACE_VOID)
        statement->result = TRACE_VALUE(replay.arena, .form = TRACE_FORM_ANY);
    if (statement->result)
        value_take(walk, statement->result, field, field->type, result);
    return replay.step.difference_count == before;
}

void outputs_take(struct trace_statement *statement, void *const *arguments, const void *result)
{
    const struct trace_call *call = statement->call;
    const enum replay_outcome outcome = replay.step.outcome;
    const bool has_run = outcome == REPLAY_RAN || outcome == REPLAY_STOOD_IN;
    struct walk walk = {.compares = outcome == REPLAY_RAN,
                        .fills = has_run && replay.settings.writer,
                        .capture = {.arena = replay.arena, .is_output = true}};

    walk.compares = result_take(&walk, statement, has_run ? result : NULL) && has_run;
    walk.fills = walk.fills && trace_call_succeeded(call, result);
    for (size_t i = 0; i < call->parameter_count; i++) {
        const struct trace_field *field = walk.parameter = &call->parameters[i];
        struct trace_value *pointer = statement->arguments[i];

        if (pointer->form != TRACE_FORM_POINTER || !pointer->second)
            continue;

        const uint8_t *bytes = has_run ? *(void **)arguments[i] : NULL;
        if (pointer->is_array)
            array_take(&walk, pointer->second, field, field->type->target, bytes, replay.counts[i]);
        else
            value_take(&walk, pointer->second, field, field->type->target, bytes);
    }
}

#include "record/arguments.h"

#include "base/options.h"
#include "com/identity.h"
#include "record/emit.h"
#include "record/inputs.h"
#include "record/kernels.h"
#include "record/locks.h"
#include "record/outputs.h"
#include "record/pointers.h"

#include <stdio.h>

static struct trace_value *leaf_capture(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *type, const void *bytes,
                                        const void *all)
{
    struct recorded_call *call = (struct recorded_call *)capture;

    return capture->is_output ? output_capture(call, field, type, bytes)
                              : input_capture(call, field, type, bytes, all);
}

static uint64_t argument_named(const struct recorded_call *call, const char *name)
{
    for (size_t i = 0; i < call->call->parameter_count; i++) {
        if (strcmp(call->call->parameters[i].name, name) == 0)
            return trace_number_load(call->call->parameters[i].type, call->arguments[i]);
    }
    return 0;
}

/* The legacy calls give a pitch or size apart from the pointer, for a resource and an index. */
static struct layout *layout_from_arguments(const struct recorded_call *call)
{
    const void *pointer = HANDLE_POINTER(argument_named(call, "resource"));
    const struct com_face *face = com_face_peek(pointer);
    const struct graphics_object *object = face ? face->graphics.object : NULL;

    if (!object || !object->resource || !call->has_succeeded || !strstr(call->call->name, "Mapped"))
        return NULL;

    const uint64_t index = object->role == ROLE_PART
                               ? object->subresource
                               : argument_named(call, "subresource") +
                                     argument_named(call, "level") +
                                     argument_named(call, "face") * object->resource->desc.levels;
    return index < object->resource->subresource_count
               ? layout_of_part(object->resource, (uint32_t)index, owner_from_object(pointer))
               : NULL;
}

static const struct layout *spanned_find(const struct recorded_call *call)
{
    const struct trace_field *parameters = call->call->parameters;
    const struct layout *layout = NULL;
    uint64_t size = 0;

    for (size_t i = 0; i < call->call->parameter_count; i++) {
        if (parameters[i].traits & TRACE_EXTENT && parameters[i].type->kind == TRACE_INTEGER)
            size = trace_number_load(parameters[i].type, call->arguments[i]);
    }
    for (size_t i = 0; i < call->call->parameter_count && size && !layout; i++) {
        if (parameters[i].type->kind == TRACE_ADDRESS)
            layout =
                layout_spanned(trace_number_load(parameters[i].type, call->arguments[i]), size);
    }
    return layout;
}

/* A method goes by the interface that the program has, where that has it. */
static void method_rename(struct recorded_call *call, struct trace_statement *statement)
{
    const struct trace_value *object = statement->arguments[0];
    char name[2 * TRACE_LONGEST_NAME];
    const struct com_face *face = com_face_peek(*(void **)call->arguments[0]);
    bool has_method = false;

    for (size_t i = 0; face && face->binding->type->iids[i]; i++)
        has_method |=
            strcmp(face->binding->type->lineage[i], call->call->parameters[0].type->name) == 0;
    call->is_unreplayable |= object->form == TRACE_FORM_NUMBER || object->form == TRACE_FORM_NULL ||
                             (face && !has_method);
    if (object->form != TRACE_FORM_NAME || object->type == call->call->parameters[0].type)
        return;
    snprintf(name, sizeof name, "%s_%s", object->type->name, strrchr(call->call->symbol, ':') + 1);

    const struct trace_call *own = trace_call_find(name);
    if (own && own->slot == call->call->slot)
        statement->call = own;
}

static void inputs_capture(struct recorded_call *call, struct trace_statement *statement)
{
    call->spanned = spanned_find(call);
    for (size_t i = 0; i < call->call->parameter_count; i++) {
        const struct trace_field *field = &call->call->parameters[i];
        const struct snapshot *before = &call->before[i];

        if (!before->bytes)
            statement->arguments[i] = trace_capture_value(&call->capture, field, field->type,
                                                          call->arguments[i], call->arguments);
        else if (!*(void **)call->arguments[i])
            statement->arguments[i] = value_of_form(TRACE_FORM_NULL);
        else
            statement->arguments[i] =
                VALUE(.form = TRACE_FORM_POINTER, .is_array = trace_field_is_array(field),
                      .first = field->traits & TRACE_IN
                                   ? target_input(call, field, before->bytes, before->count)
                                   : NULL);
    }
    if (call->elements)
        grid_follow_elements(call, statement);
    if (call->stand_in)
        statement->arguments[0] = value_from_name(&call->stand_in->name);
    if (call->call->library == TRACE_METHOD)
        method_rename(call, statement);
}

/* The program's callbacks take their time, and its suppressions stay behind. */
static bool result_is_repeatable(const struct recorded_call *call)
{
    if (call->call->result->traits & TRACE_POLLED)
        return call->has_succeeded || !recorder.has_callbacks;
    return !options.suppressions[0] || strcmp(call->call->name, "cuemu_verify") != 0;
}

void arguments_capture(struct recorded_call *call, struct trace_statement *statement,
                       const void *result)
{
    const struct trace_field *returned = call->call->result;

    call->capture = (struct trace_capture){&recorder.arena, false, leaf_capture};
    inputs_capture(call, statement);
    call->capture.is_output = true;
    call->layout = call->lock ? lock_layout(call->lock) : layout_from_arguments(call);
    call->is_layout_new = true;
    for (size_t i = 0; i < call->call->parameter_count; i++) {
        struct trace_value *pointer = statement->arguments[i];

        if (!call->before[i].bytes || pointer->form != TRACE_FORM_POINTER)
            continue;
        pointer->second = result ? target_output(call, i) : value_of_form(TRACE_FORM_ANY);
        if (pointer->first && pointer->second->form == TRACE_FORM_ANY)
            pointer->second = NULL;
    }
    call->to_before = 0;
    if (!result || returned->type->kind == TRACE_VOID || !result_is_repeatable(call))
        return;
    if (returned->type->kind == TRACE_INTEGER)
        call->capture.leaf = NULL;
    statement->result = trace_capture_value(&call->capture, returned, returned->type, result, NULL);
}

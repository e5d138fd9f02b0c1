/* A call's arguments and outputs, with names in the place of what another run would change. */
#include "record/state.h"

#include "base/options.h"
#include "com/identity.h"

#include <stdio.h>

enum { MOST_ELEMENTS = 1 << 16, MOST_ELEMENTS_IN_FAILURE = 1024, LONGEST_STRING = 1 << 16 };

static struct trace_value *value_of_form(enum trace_form form)
{
    return VALUE(.form = form);
}

static struct trace_value *name_as(const struct trace_name *name, const struct trace_type *type)
{
    struct trace_value *value = value_from_name(name);

    return trace_type_accepts(type, name->type)
               ? value
               : VALUE(.form = TRACE_FORM_CAST, .type = trace_cast_find("void *"), .first = value);
}

/* ---- Inputs ---- */

static struct trace_value *address_input(struct recorded_call *call, const struct trace_type *type,
                                         uint64_t address)
{
    const void *pointer = HANDLE_POINTER(address);
    const struct entry *entry =
        call->call->library == TRACE_RUNTIME ? symbol_introduce(pointer) : NULL;
    struct trace_value *value = buffer_spell(call, pointer);

    call->layout = NULL;
    if (!value && !entry)
        value = address_spell(address, &call->layout);
    if (value)
        return value;
    if (entry ||
        ((entry = entry_find(address)) && entry->name.type && entry->owner.kind != OWNER_LASTING))
        return name_as(&entry->name, type);
    /* Host memory that the call did not touch, for which any will do. */
    if (address > UINT32_MAX && address >> 48 == 0 && !space_is_reserved(address))
        return trace_value_from_bytes(&recorder.arena, TRACE_FORM_BYTES, "", 0);
    return trace_value_from_number(&recorder.arena, type, address);
}

static struct trace_value *handle_input(struct recorded_call *call, const struct trace_type *type,
                                        uint64_t key)
{
    const struct entry *entry = window_introduce(key, type);
    struct trace_value *memory = buffer_spell(call, HANDLE_POINTER(key));

    if (memory)
        return VALUE(.form = TRACE_FORM_CAST, .type = trace_cast_find("void *"), .first = memory);
    if (entry || ((entry = entry_find(key)) && entry->name.type))
        return name_as(&entry->name, type);
    call->is_unreplayable |= type->kind == TRACE_OBJECT && call->has_succeeded &&
                             call->call->result->type->kind != TRACE_VOID;
    return trace_value_from_number(&recorder.arena, type, key);
}

/* In every call and struct, a pitch follows the pointer that it belongs to. */
static struct trace_value *integer_input(struct recorded_call *call,
                                         const struct trace_field *field,
                                         const struct trace_type *type, const void *bytes)
{
    const uint64_t number = trace_number_load(type, bytes);
    const struct layout *layout = call->layout;

    if (field->traits & TRACE_LOOSE)
        return parameter_word_spell(bytes, type->size);
    if (field->traits & TRACE_EXTENT)
        return extent_spell(call->spanned ? call->spanned : layout, number);
    if (!(field->traits & TRACE_PITCH))
        return NULL;
    call->layout = NULL;
    return layout && layout->pitch.name.type && number && number % layout->pitch.value == 0
               ? value_add(NULL, number / layout->pitch.value, value_from_name(&layout->pitch.name),
                           0)
               : NULL;
}

static size_t array_measure(struct recorded_call *call, const struct trace_field *field,
                            const void *pointer, const void *all)
{
    const size_t element = field->type->target->size;

    call->is_unreplayable |= trace_field_count(field, all) >= TRACE_LARGEST_ARRAY / element;
    if (field->length && call->measured)
        return call->measured / element;
    if (!field->length)
        return min_u64(trace_field_count(field, all), !call->has_succeeded
                                                          ? MOST_ELEMENTS_IN_FAILURE
                                                      : element == 1 ? TRACE_LARGEST_DATA
                                                                     : MOST_ELEMENTS);
    for (size_t most = 64;; most *= 4) {
        size_t size = most * element;
        const uint8_t *copy = memory_peek(&recorder.arena, pointer, &size);
        const size_t length = field->length(copy, size / element);

        if (length > 0 || size < most * element || most >= MOST_ELEMENTS)
            return length ? length : size / element;
    }
}

static struct trace_value *target_input(struct recorded_call *call, const struct trace_field *field,
                                        const uint8_t *bytes, size_t count)
{
    const struct trace_type *target = field->type->target;

    if (target->kind == TRACE_PACKED)
        return parameter_bytes_spell(bytes, count);
    if (target->kind == TRACE_BYTE)
        return content_spell(&(struct trace_content){bytes, count, 1, count});
    if (trace_field_is_array(field))
        return trace_capture_array(&call->capture, field, target, bytes, count);
    if (count == 0)
        bytes = trace_allocate(&recorder.arena, target->size);

    struct trace_value *value = trace_capture_value(&call->capture, field, target, bytes, NULL);
    if (value->form == TRACE_FORM_GUID)
        call->object_type = value->guid->object_type;
    return value;
}

static struct trace_value *pointer_input(struct recorded_call *call,
                                         const struct trace_field *field, const void *pointer,
                                         const void *all)
{
    const size_t element = field->type->target->size;
    const struct entry *object = com_face_peek(pointer) ? entry_find(HANDLE_KEY(pointer)) : NULL;

    if (object && field->type->target->kind == TRACE_BYTE)
        return VALUE(.form = TRACE_FORM_POINTER, .is_array = true,
                     .first = name_as(&object->name, field->type));

    size_t size = array_measure(call, field, pointer, all) * element;
    const uint8_t *bytes = memory_peek(&recorder.arena, pointer, &size);

    return VALUE(.form = TRACE_FORM_POINTER, .is_array = trace_field_is_array(field),
                 .first = target_input(call, field, bytes, size / element));
}

static struct trace_value *string_input(const struct trace_type *character, const void *pointer)
{
    for (size_t most = 64;; most *= 4) {
        size_t size = most * character->size;
        const uint8_t *copy = memory_peek(&recorder.arena, pointer, &size);
        struct trace_value *text =
            trace_capture_text(&recorder.arena, character, copy, size / character->size);

        if (text->size < most || most >= LONGEST_STRING)
            return text;
    }
}

static struct trace_value *launch_buffer_input(struct recorded_call *call, void *const *extra)
{
    const void *buffer = NULL;
    size_t size = 0;

    for (; extra[0] == (void *)1 || (extra[0] == (void *)2 && extra[1]); extra += 2) {
        if (extra[0] == (void *)1)
            buffer = extra[1];
        else
            size = min_u64(*(const size_t *)extra[1], MOST_ELEMENTS);
    }
    call->is_unreplayable |= extra[0] || (!buffer && !call->has_succeeded);

    const uint8_t *bytes = memory_peek(&recorder.arena, buffer, &size);
    return parameter_bytes_spell(bytes, size);
}

/* Their numbers are kept. Their pointers are the replayer's to make. */
static struct trace_value *slots_input(const struct trace_field *field, const void *pointer,
                                       const void *all)
{
    size_t size = min_u64(trace_field_count(field, all), MOST_ELEMENTS_IN_FAILURE) * sizeof(void *);
    const uintptr_t *slots = (const void *)memory_peek(&recorder.arena, pointer, &size);
    struct trace_value *list = value_of_form(TRACE_FORM_LIST), **last = &list->first;

    for (size_t i = 0; i < size / sizeof *slots; i++, last = &(*last)->next)
        *last = value_from_number(slots[i] <= MOST_ELEMENTS ? slots[i] : 0);
    return list;
}

static struct trace_value *input_capture(struct recorded_call *call,
                                         const struct trace_field *field,
                                         const struct trace_type *type, const void *bytes,
                                         const void *all)
{
    const uint64_t number = trace_number_load(type, bytes);
    const void *pointer = HANDLE_POINTER(number);

    switch (number ? type->kind : TRACE_VOID) {
    case TRACE_INTEGER:
        return integer_input(call, field, type, bytes);
    case TRACE_ADDRESS:
        return address_input(call, type, number);
    case TRACE_HANDLE:
    case TRACE_OBJECT:
        return handle_input(call, type, number);
    case TRACE_POINTER:
        return pointer_input(call, field, pointer, all);
    case TRACE_STRING:
        return string_input(type->target, pointer);
    case TRACE_FILE:
        return file_spell(type->target, pointer);
    case TRACE_IMAGE:
        return image_spell(pointer);
    case TRACE_ARGUMENTS:
        return kernel_arguments_spell(call);
    case TRACE_LAUNCH_BUFFER:
        return launch_buffer_input(call, pointer);
    case TRACE_SLOTS:
        return slots_input(field, pointer, all);
    case TRACE_CALLBACK:
    case TRACE_INCLUDER:
        recorder.has_callbacks |= type->kind == TRACE_CALLBACK;
        return value_of_form(TRACE_FORM_CALLBACK);
    default:
        return NULL;
    }
}

/* ---- Outputs ---- */

static struct trace_value *address_output(struct recorded_call *call, const struct trace_type *type,
                                          uint64_t address)
{
    static const char *const stems[] = {
        [REGION_DEVICE] = "memory", [REGION_VARIABLE] = "variable", [REGION_WINDOW] = "mapped",
        [REGION_PINNED] = "pinned", [REGION_REGISTERED] = "pinned", [REGION_MANAGED] = "managed"};
    const struct region *region = region_near(address);
    struct entry *entry = entry_find(address);
    struct layout *layout;

    if (call->lock)
        return lock_bind(call->lock, type);
    call->is_layout_new = true;
    call->layout = NULL;
    if (!region || !region_is_linear(region))
        return entry && entry->owner.kind == OWNER_LASTING ? value_from_name(&entry->name) : NULL;

    /* Another map may give another address, even where this run gave the same. */
    struct trace_value *known = address_spell(address, &layout);
    if (address != region->address || (known && !region->is_borrowed)) {
        call->layout = known ? layout : NULL;
        call->is_layout_new = false;
        return known;
    }
    if (!known)
        entry = entry_create(address, owner_from_region(region), stems[region->kind], type);
    if (region_is_on_host(region))
        shared_add(entry, region->size, false);
    entry->name.type = type;
    call->layout = layout_of_region(region);
    return binding_from_name(&entry->name);
}

static struct trace_value *handle_output(const struct trace_type *type, uint64_t key)
{
    const struct region *region = region_near(key);
    struct entry *entry = window_introduce(key, type);

    if (!entry)
        entry = entry_find(key);
    if (entry && region && entry->owner.id != region->id)
        entry = NULL;
    if (entry && entry->name.type == type && !(region && region->is_borrowed))
        return value_from_name(&entry->name);
    if (!entry)
        entry = entry_create(key, region ? owner_from_region(region) : (struct owner){.key = key},
                             stem_from_type(type), type);
    entry->name.type = type;
    handle_follow(entry);
    return binding_from_name(&entry->name);
}

static struct trace_value *object_output(struct recorded_call *call, const struct trace_type *type,
                                         uint64_t key)
{
    const struct owner owner = owner_from_object(HANDLE_POINTER(key));
    const struct entry *entry = entry_find(key);

    if (!owner.id)
        return NULL;
    if (entry && entry->owner.kind == OWNER_OBJECT && entry->owner.id == owner.id)
        return value_from_name(&entry->name);
    if (!type->target && call->object_type)
        type = call->object_type;
    return binding_from_name(&entry_create(key, owner, stem_from_type(type), type)->name);
}

static struct trace_value *integer_output(struct recorded_call *call,
                                          const struct trace_field *field,
                                          const struct trace_type *type, uint64_t number)
{
    struct layout *layout = call->layout;

    if (!layout || !(field->traits & (TRACE_PITCH | TRACE_EXTENT)))
        return NULL;
    if (!call->is_layout_new)
        return value_of_form(TRACE_FORM_ANY);
    if (field->traits & TRACE_EXTENT)
        return measure_bind(&layout->size, type, number);
    return measure_bind(field->traits & TRACE_SLICE ? &layout->slice : &layout->pitch, type,
                        number);
}

static struct trace_value *output_capture(struct recorded_call *call,
                                          const struct trace_field *field,
                                          const struct trace_type *type, const uint8_t *bytes)
{
    const uint64_t number = trace_number_load(type, bytes);
    const bool is_unchanged =
        call->to_before && memcmp(bytes, bytes + call->to_before, type->size) == 0;
    const bool is_named = type->kind >= TRACE_HANDLE && type->kind <= TRACE_ADDRESS;

    /* What a call may have left alone says nothing, but an object in an array can be checked. */
    if (is_unchanged && !(call->has_succeeded && type->kind == TRACE_OBJECT && !number))
        return value_of_form(TRACE_FORM_ANY);
    if (!call->has_succeeded && !(field->traits & TRACE_IN) && type->kind != TRACE_OBJECT)
        return value_of_form(TRACE_FORM_ANY);
    if (!number || (!is_named && type->kind != TRACE_INTEGER))
        return NULL;
    if (type->kind == TRACE_INTEGER)
        return integer_output(call, field, type, number);
    if (type->kind == TRACE_ADDRESS)
        return address_output(call, type, number);
    return type->kind == TRACE_HANDLE ? handle_output(type, number)
                                      : object_output(call, type, number);
}

static struct trace_value *leaf_capture(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *type, const void *bytes,
                                        const void *all)
{
    struct recorded_call *call = (struct recorded_call *)capture;

    return capture->is_output ? output_capture(call, field, type, bytes)
                              : input_capture(call, field, type, bytes, all);
}

static struct trace_value *target_output(struct recorded_call *call, size_t index)
{
    const struct trace_field *field = &call->call->parameters[index];
    const struct trace_type *target = field->type->target;
    const struct snapshot *before = &call->before[index];
    size_t size = before->count * target->size;
    const uint8_t *bytes = memory_peek(&recorder.arena, *(void **)call->arguments[index], &size);
    const bool is_array = trace_field_is_array(field);

    for (size_t later = index + 1; later < call->call->parameter_count; later++) {
        if (call->before[later].bytes &&
            *(void **)call->arguments[later] == *(void **)call->arguments[index])
            size = 0;
    }
    if (size == 0 || ((!call->has_succeeded || field->traits & TRACE_IN) &&
                      memcmp(bytes, before->bytes, size) == 0))
        return value_of_form(TRACE_FORM_ANY);
    call->to_before = is_array || !call->has_succeeded || field->traits & TRACE_IN
                          ? (ptrdiff_t)((uintptr_t)before->bytes - (uintptr_t)bytes)
                          : 0;
    return is_array ? trace_capture_array(&call->capture, field, target, bytes, before->count)
                    : trace_capture_value(&call->capture, field, target, bytes, NULL);
}

/* ---- The whole call ---- */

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

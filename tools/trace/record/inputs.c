#include "record/inputs.h"

#include "com/identity.h"
#include "record/blocks.h"
#include "record/buffers.h"
#include "record/emit.h"
#include "record/files.h"
#include "record/kernels.h"
#include "record/peek.h"
#include "record/pointers.h"
#include "record/program.h"
#include "record/windows.h"

enum { MOST_ELEMENTS = 1 << 16, MOST_ELEMENTS_IN_FAILURE = 1024 };

static struct trace_value *name_as(const struct trace_name *name, const struct trace_type *type)
{
    struct trace_value *value = value_from_name(name);

    return trace_type_accepts(type, name->type) ? value : value_as_pointer(value);
}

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
        return value_as_pointer(memory);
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

/* A call that has failed, or that has no way to, may have been given any count. */
static size_t count_cap(struct recorded_call *call, uint64_t count, size_t element)
{
    const uint64_t most = element == 1 ? TRACE_LARGEST_DATA : MOST_ELEMENTS;

    call->is_unreplayable |= count >= TRACE_LARGEST_ARRAY / element;
    if (!call->has_succeeded)
        return min_u64(count, MOST_ELEMENTS_IN_FAILURE);
    if (count > most && !call->is_unreplayable && call->call->result->type->kind != TRACE_VOID) {
        recorder.obstacle = "a call takes a longer array than a trace can hold";
        return 0;
    }
    return min_u64(count, most);
}

static size_t array_measure(struct recorded_call *call, const struct trace_field *field,
                            const void *pointer, const void *all)
{
    const size_t element = field->type->target->size;

    if (!field->length)
        return count_cap(call, trace_field_count(field, all), element);
    if (call->measured)
        return call->measured / element;
    for (size_t most = 64;; most *= 4) {
        size_t size = most * element;
        const uint8_t *copy = memory_peek(&recorder.arena, pointer, &size);
        const size_t length = field->length(copy, size / element);

        if (length > 0 || size < most * element || most >= MOST_ELEMENTS)
            return length ? length : size / element;
    }
}

struct trace_value *target_input(struct recorded_call *call, const struct trace_field *field,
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

        if (text->size < most || most > TRACE_LONGEST_LINE)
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

struct trace_value *input_capture(struct recorded_call *call, const struct trace_field *field,
                                  const struct trace_type *type, const void *bytes, const void *all)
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

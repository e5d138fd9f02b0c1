#include "format/capture.h"

#include <string.h>

enum { MOST_POSITIONAL_FIELDS = 4 };

static bool value_says_nothing(const struct trace_capture *capture, const struct trace_value *value)
{
    if (capture->is_output)
        return value->form == TRACE_FORM_ANY;
    switch (value->form) {
    case TRACE_FORM_NULL:
    case TRACE_FORM_NUMBER:
    case TRACE_FORM_REAL:
        return value->number == 0;
    case TRACE_FORM_CONSTANT:
        return value->constant->value == 0;
    case TRACE_FORM_LIST:
        for (value = value->first; value && value_says_nothing(capture, value);)
            value = value->next;
        return !value;
    default:
        return false;
    }
}

static struct trace_value *list_close(struct trace_capture *capture, struct trace_value *list)
{
    if (capture->is_output && !list->first)
        list->form = TRACE_FORM_ANY;
    return list;
}

/* Such as dim3 and RECT, whose fields everyone knows in order. */
static bool type_is_tuple(const struct trace_type *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const struct trace_field *field = &type->fields[i];

        if (field->type != type->fields[0].type || field->variant != 0)
            return false;
    }
    return type->field_count <= MOST_POSITIONAL_FIELDS;
}

static struct trace_value *struct_capture(struct trace_capture *capture,
                                          const struct trace_type *type, const char *bytes)
{
    const bool is_guid = trace_type_is_guid(type);
    const struct trace_guid *guid = is_guid ? trace_guid_from_value(bytes) : NULL;

    if (guid)
        return TRACE_VALUE(capture->arena, .form = TRACE_FORM_GUID, .guid = guid);

    struct trace_value *list = TRACE_VALUE(capture->arena, .form = TRACE_FORM_LIST,
                                           .is_positional = is_guid || type_is_tuple(type));
    struct trace_value **last = &list->first;
    for (const struct trace_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!trace_field_is_live(type, field, bytes))
            continue;

        struct trace_value *item =
            trace_capture_value(capture, field, field->type, bytes + field->offset, bytes);
        /* An enumerator says something even when it is zero. */
        if (!list->is_positional && value_says_nothing(capture, item) &&
            (item->form != TRACE_FORM_CONSTANT || field->type->constant_count <= 2))
            continue;
        item->member = field;
        *last = item;
        last = &item->next;
    }
    return list_close(capture, list);
}

struct trace_value *trace_capture_text(struct trace_arena *arena,
                                       const struct trace_type *character, const void *bytes,
                                       size_t most)
{
    const char *characters = bytes;
    size_t length = 0;

    while (length < most && trace_number_load(character, characters + length * character->size))
        length++;

    uint8_t *text = trace_allocate(arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (uint8_t)characters[i * character->size];
    return TRACE_VALUE(arena, .form = TRACE_FORM_TEXT, .bytes = text, .size = length);
}

struct trace_value *trace_capture_array(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *element, const void *bytes,
                                        size_t count)
{
    if (capture->is_output && field->traits & TRACE_VARIES)
        return TRACE_VALUE(capture->arena, .form = TRACE_FORM_ANY);
    if (element->kind == TRACE_CHARACTER)
        return trace_capture_text(capture->arena, element, bytes, count);
    if (trace_type_is_bytes(element))
        return trace_value_from_bytes(capture->arena, TRACE_FORM_BYTES, bytes, count);

    struct trace_value *list = TRACE_VALUE(capture->arena, .form = TRACE_FORM_LIST);
    struct trace_value **last = &list->first, **end = last;
    for (size_t i = 0; i < count; i++) {
        *last = trace_capture_value(capture, field, element,
                                    (const char *)bytes + i * element->size, NULL);
        const bool is_kept = field->length || !value_says_nothing(capture, *last) ||
                             (count <= MOST_POSITIONAL_FIELDS && !capture->is_output);
        last = &(*last)->next;
        end = is_kept ? last : end;
    }
    *end = NULL;
    return list_close(capture, list);
}

static struct trace_value *real_capture(struct trace_arena *arena, const struct trace_type *type,
                                        const void *bytes)
{
    struct trace_value *value =
        TRACE_VALUE(arena, .form = TRACE_FORM_REAL, .is_single = type->size == sizeof(float));
    float single;

    memcpy(value->is_single ? (void *)&single : &value->real, bytes, type->size);
    if (value->is_single)
        value->real = single;
    return value;
}

static struct trace_value *leaf_capture(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *type, const void *bytes)
{
    struct trace_arena *arena = capture->arena;
    const uint64_t number = trace_number_load(type, bytes);

    if (capture->is_output && field->traits & (TRACE_VARIES | TRACE_PITCH))
        return TRACE_VALUE(arena, .form = TRACE_FORM_ANY);
    if (type->kind == TRACE_FLOAT)
        return real_capture(arena, type, bytes);
    if (type->kind == TRACE_INTEGER && field->traits & TRACE_HEX)
        return TRACE_VALUE(arena, .form = TRACE_FORM_NUMBER, .number = number, .is_hex = true);
    if (type->kind == TRACE_STRING && number)
        return trace_capture_text(arena, type->target, (const void *)(uintptr_t)number,
                                  TRACE_LONGEST_LINE / 16);
    if (type->kind <= TRACE_CHARACTER || (type->kind <= TRACE_ADDRESS && !number))
        return trace_value_from_number(arena, type, number);
    return TRACE_VALUE(arena, .form = capture->is_output ? TRACE_FORM_ANY : TRACE_FORM_NULL);
}

struct trace_value *trace_capture_value(struct trace_capture *capture,
                                        const struct trace_field *field,
                                        const struct trace_type *type, const void *bytes,
                                        const void *all)
{
    if (type->kind == TRACE_STRUCT)
        return struct_capture(capture, type, bytes);
    if (type->kind == TRACE_ARRAY)
        return trace_capture_array(capture, field, type->target, bytes,
                                   type->size / type->target->size);

    struct trace_value *value =
        capture->leaf ? capture->leaf(capture, field, type, bytes, all) : NULL;
    return value ? value : leaf_capture(capture, field, type, bytes);
}

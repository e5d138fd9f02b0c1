#include "replay/arguments.h"

#include "format/fatbin.h"
#include "replay/bindings.h"
#include "replay/includes.h"
#include "replay/system.h"

#include <string.h>

enum { ALIGNMENT = 8, SLOT_SIZE = 16, MOST_SLOTS = 1 << 16, LARGEST_LOG = 1 << 20 };

static bool value_is_content(const struct trace_value *value)
{
    return value->form == TRACE_FORM_TEXT || value->form == TRACE_FORM_BYTES ||
           value->form == TRACE_FORM_LIST ||
           (value->form == TRACE_FORM_NAME && value->type == &trace_data_type);
}

static void scalar_store(const struct trace_value *value, void *bytes, size_t size)
{
    if (value->form != TRACE_FORM_REAL)
        memcpy(bytes, &(uint64_t){replay_evaluate(value)}, size);
    else if (value->is_single)
        memcpy(bytes, &(float){(float)value->real}, sizeof(float));
    else
        memcpy(bytes, &value->real, sizeof value->real);
}

static struct trace_content content_build(const struct trace_value *value);

/* As C lays out a struct. With no `bytes`, only measures. */
static size_t items_pack(const struct trace_value *item, uint8_t *bytes)
{
    size_t size = 0;

    for (; item; item = item->next) {
        if (value_is_content(item)) {
            const struct trace_content part = content_build(item);

            if (bytes)
                memcpy(bytes + size, part.bytes, part.width * part.rows);
            size += part.width * part.rows;
            continue;
        }

        const size_t own = trace_value_natural_size(item);
        size = round_up(size, own) + own;
        if (bytes)
            scalar_store(item, bytes + size - own, own);
    }
    return size;
}

static struct trace_content content_build(const struct trace_value *value)
{
    if (value->form == TRACE_FORM_NAME) {
        const struct block *block = binding_of(value->name)->block;

        /* An earlier call may have written over the NUL that ends it. */
        block->bytes[block->size - 1] = '\0';
        return (struct trace_content){block->bytes, block->width, block->rows, block->width};
    }
    if (value->form != TRACE_FORM_LIST) {
        scratch_lend(value->bytes, value->size + 1);
        return (struct trace_content){value->bytes, value->size, 1, value->size};
    }

    /* There is room for the padding at the end of a struct, and a NUL. */
    const size_t size = items_pack(value->first, NULL), room = round_up(size, ALIGNMENT);
    if (size > TRACE_LARGEST_DATA)
        trace_reader_refuse(replay_reader(), value->column,
                            "the values are larger than the limit of %d bytes", TRACE_LARGEST_DATA);

    uint8_t *bytes = trace_reader_error(replay_reader()) ? NULL : scratch_allocate_bytes(room + 1);
    if (!bytes)
        return (struct trace_content){(const uint8_t *)"", 0, 1, 0};
    items_pack(value->first, bytes);
    scratch_lend(bytes, room);
    return (struct trace_content){bytes, size, 1, size};
}

static size_t list_length(const struct trace_value *list)
{
    size_t length = 0;

    for (const struct trace_value *item = list->first; item; item = item->next)
        length++;
    return length;
}

static void value_store(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *type, uint8_t *bytes, const void *all);

static void array_store(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *element, uint8_t *bytes)
{
    if (value->form == TRACE_FORM_LIST) {
        for (const struct trace_value *item = value->first; item; item = item->next) {
            value_store(item, field, element, bytes, NULL);
            bytes += element->size;
        }
        return;
    }
    for (size_t i = 0; i < value->size; i++)
        bytes[i * element->size] = value->bytes[i];
}

static void *string_build(const struct trace_value *text, const struct trace_type *character)
{
    uint8_t *bytes = trace_allocate(replay.arena, (text->size + 1) * character->size);

    array_store(text, NULL, character, bytes);
    return bytes;
}

static void *path_build(const struct trace_value *value, const struct trace_type *character)
{
    const struct trace_content content = content_build(value);
    const char *path = file_create(value->form == TRACE_FORM_TEXT ? NULL : &content);

    return string_build(trace_value_from_bytes(replay.arena, TRACE_FORM_TEXT, path, strlen(path)),
                        character);
}

static void *object_as_bytes(const struct trace_value *value, uint64_t count)
{
    void *object = (void *)(uintptr_t)replay_evaluate(value);

    if (count <= sizeof(void *) &&
        (!replay.settings.backend->identify || replay.settings.backend->identify(object)))
        return object;
    trace_reader_refuse(
        replay_reader(), value->column,
        "only a living object can stand for bytes, and for no more than a pointer's");
    return NULL;
}

/* It has as many elements as the call will use, whatever the trace lists. */
static void *target_build(const struct trace_value *pointer, const struct trace_field *field,
                          const void *all)
{
    const struct trace_type *target = field->type->target;
    const struct trace_value *input = pointer->first;
    const uint64_t count = trace_field_count(field, all);

    if (input && trace_type_is_bytes(target) && !value_is_content(input))
        return object_as_bytes(input, count);
    if (input && trace_type_is_bytes(target)) {
        const struct trace_content content = content_build(input);
        const size_t size = content.width * content.rows;
        void *bytes = scratch_allocate(max_u64(count, size) + 1, 1);

        return bytes ? memcpy(bytes, content.bytes, size) : NULL;
    }

    size_t listed = 0;
    if (input && pointer->is_array)
        listed = input->form == TRACE_FORM_LIST ? list_length(input) : input->size;

    uint8_t *bytes = scratch_allocate(max_u64(count, listed) + 1, target->size);
    if (bytes && input && pointer->is_array)
        array_store(input, field, target, bytes);
    else if (bytes && input)
        value_store(input, field, target, bytes, NULL);
    if (field->length)
        scratch_lend(bytes, listed * target->size);
    if (bytes && field->length && !field->length(bytes, listed))
        trace_reader_refuse(replay_reader(), pointer->column, "'%s' lacks the element that ends it",
                            field->name);
    return bytes;
}

static void *kernel_arguments_build(const struct trace_value *list)
{
    const void **arguments = trace_allocate(replay.arena, (list_length(list) + 1) * sizeof(void *));
    size_t index = 0;

    for (const struct trace_value *item = list->first; item; item = item->next, index++) {
        if (value_is_content(item)) {
            arguments[index] = content_build(item).bytes;
            continue;
        }

        uint64_t *slot = trace_allocate(replay.arena, sizeof *slot);
        scalar_store(item, slot, sizeof *slot);
        scratch_lend(slot, sizeof *slot);
        arguments[index] = slot;
    }
    return arguments;
}

static void *launch_buffer_build(const struct trace_value *value)
{
    const struct trace_content content = content_build(value);
    const size_t size = content.width * content.rows;
    const void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, content.bytes,
                           CU_LAUNCH_PARAM_BUFFER_SIZE,
                           trace_copy(replay.arena, &size, sizeof size), CU_LAUNCH_PARAM_END};

    return trace_copy(replay.arena, extra, sizeof extra);
}

static bool option_is_log(CUjit_option option)
{
    return option == CU_JIT_INFO_LOG_BUFFER || option == CU_JIT_ERROR_LOG_BUFFER;
}

/* The argument before the slots says what each is for. */
static void *slots_build(const struct trace_value *list, const struct trace_field *field,
                         void *const *arguments)
{
    const struct trace_field *before = field - 1;
    const bool is_jit = strcmp(before->type->target->name, "CUjit_option") == 0;
    const CUjit_option *options =
        *(CUjit_option **)arguments[before - replay.step.statement->call->parameters];
    const uint64_t count = trace_field_count(field, arguments);
    const struct trace_value *item = list->first;

    uintptr_t *slots = scratch_allocate(count + 1, sizeof *slots);
    const uintptr_t room = (uintptr_t)scratch_allocate(is_jit ? LARGEST_LOG : SLOT_SIZE, 1);
    for (size_t i = 0; slots && i < min_u64(count, MOST_SLOTS);
         i++, item = item ? item->next : NULL) {
        slots[i] = item ? min_u64(replay_evaluate(item), LARGEST_LOG) : 0;
        if (!is_jit || (options && option_is_log(options[i])))
            slots[i] = room;
    }
    return slots;
}

/* A fatbin states its own size, and its wrapper holds a pointer. Text ends at its NUL. */
static const void *image_build(const struct trace_value *value)
{
    const struct trace_content content = content_build(value);
    struct fatbin_header header = {0};
    const size_t size = content.width * content.rows;

    memcpy(&header, content.bytes, min_u64(size, sizeof header));
    if (header.magic == FATBIN_WRAPPER_MAGIC ||
        (header.magic == FATBIN_MAGIC &&
         (size < sizeof header || !range_fits(header.header_bytes, header.entry_bytes, size))))
        trace_reader_refuse(replay_reader(), value->column,
                            "the image reaches outside itself; give PTX or a whole fatbin");
    return content.bytes;
}

static void callback_ignore(void)
{
}

static size_t occupancy_callback(int block_size UNUSED)
{
    return 0;
}

static const void *pointer_build(const struct trace_value *value, const struct trace_field *field,
                                 const struct trace_type *type, const void *all)
{
    switch (value->form == TRACE_FORM_NULL ? TRACE_OPAQUE : type->kind) {
    case TRACE_POINTER:
        return target_build(value, field, all);
    case TRACE_STRING:
        return string_build(value, type->target);
    case TRACE_FILE:
        return path_build(value, type->target);
    case TRACE_IMAGE:
        return image_build(value);
    case TRACE_CONTENT:
        return trace_copy(replay.arena, (struct trace_content[]){content_build(value)},
                          sizeof(struct trace_content));
    case TRACE_ARGUMENTS:
        return kernel_arguments_build(value);
    case TRACE_LAUNCH_BUFFER:
        return launch_buffer_build(value);
    case TRACE_SLOTS:
        return slots_build(value, field, all);
    case TRACE_INCLUDER:
        return &includer;
    case TRACE_CALLBACK:
        return strstr(type->name, "occupancy") ? (void *)occupancy_callback
                                               : (void *)callback_ignore;
    default:
        return NULL;
    }
}

/* Arrays come last, as their counts are worked out from the rest. */
static void struct_store(const struct trace_value *list, uint8_t *bytes)
{
    for (int pass = 0; pass < 2; pass++) {
        for (const struct trace_value *item = list->first; item; item = item->next) {
            if ((item->member->count != NULL) == pass)
                value_store(item, item->member, item->member->type, bytes + item->member->offset,
                            bytes);
        }
    }
}

static void value_store(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *type, uint8_t *bytes, const void *all)
{
    if (type->kind == TRACE_FLOAT)
        scalar_store(&(struct trace_value){TRACE_FORM_REAL, .real = value->real,
                                           .is_single = type->size == sizeof(float)},
                     bytes, type->size);
    else if (value->form == TRACE_FORM_GUID)
        memcpy(bytes, &value->guid->value, type->size);
    else if (type->kind == TRACE_STRUCT)
        struct_store(value, bytes);
    else if (type->kind == TRACE_ARRAY)
        array_store(value, field, type->target, bytes);
    else if (type->kind > TRACE_ADDRESS)
        trace_number_store(type, bytes, (uintptr_t)pointer_build(value, field, type, all));
    else if (type->kind == TRACE_ADDRESS && value_is_content(value))
        trace_number_store(type, bytes, (uintptr_t)content_build(value).bytes);
    else
        trace_number_store(type, bytes, replay_evaluate(value));
}

void arguments_build(const struct trace_statement *statement, void **arguments)
{
    const struct trace_field *parameters = statement->call->parameters;
    const size_t count = statement->call->parameter_count;

    for (size_t i = 0; i < count; i++) {
        arguments[i] = trace_allocate(replay.arena, parameters[i].type->size);
        if (!parameters[i].count)
            value_store(statement->arguments[i], &parameters[i], parameters[i].type, arguments[i],
                        arguments);
    }
    for (size_t i = 0; i < count; i++) {
        if (!parameters[i].count)
            continue;
        replay.counts[i] = trace_field_count(&parameters[i], arguments);
        value_store(statement->arguments[i], &parameters[i], parameters[i].type, arguments[i],
                    arguments);
    }
}

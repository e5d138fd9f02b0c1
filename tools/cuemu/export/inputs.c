#include "export/inputs.h"

#include "export/code.h"
#include "export/expressions.h"
#include "export/helpers.h"
#include "export/names.h"

#include <inttypes.h>
#include <string.h>

enum { LARGEST_ON_STACK = 1 << 12, LARGEST_SLOT_NUMBER = 1 << 20 };

struct content {
    const char *pointer;
    size_t width, rows;
};

static bool value_is_content(const struct trace_value *value)
{
    return value->form == TRACE_FORM_TEXT || value->form == TRACE_FORM_BYTES ||
           value->form == TRACE_FORM_LIST ||
           (value->form == TRACE_FORM_NAME && value->type == &trace_data_type);
}

static struct content content_spell(const struct trace_value *value);

/* Values of one type make an array. NULL if they are not. */
static const char *alike_spell(const struct trace_value *list)
{
    struct trace_text items = {0};
    const char *type = NULL, *own;
    const struct trace_value *item = list->first;

    for (; item && !value_is_content(item); item = item->next, type = own) {
        code_list_add(&items, expression_spell_alone(item, &own));
        if (type && strcmp(type, own) != 0)
            break;
    }

    const char *spelled = code_take(&items);
    return type && !item ? code("(%s[]){%s}", type, spelled) : NULL;
}

static struct content packed_spell(const struct trace_value *list)
{
    struct trace_text pieces = {0};
    size_t size = 0;

    for (const struct trace_value *item = list->first; item; item = item->next) {
        if (value_is_content(item)) {
            const struct content part = content_spell(item);

            code_list_add(&pieces,
                          code("{%zu, %s, %zu}", size, part.pointer, part.width * part.rows));
            size += part.width * part.rows;
            continue;
        }

        const char *type, *spelled = expression_spell_alone(item, &type);
        size = round_up(size, trace_value_natural_size(item));
        code_list_add(&pieces, code("AT(%zu, %s, %s)", size, type, spelled));
        size += trace_value_natural_size(item);
    }

    const char *spelled = code_take(&pieces),
               *alike = list->first ? alike_spell(list) : "(char[1]){0}";
    return (struct content){alike ? alike : code("%s(%zu, %s)", helper("PACKED"), size, spelled),
                            size, 1};
}

static struct content content_spell(const struct trace_value *value)
{
    if (value->form == TRACE_FORM_LIST)
        return packed_spell(value);
    if (value->form != TRACE_FORM_NAME)
        return (struct content){code_from_bytes(value->bytes, value->size), value->size, 1};

    const struct variable *block = variable_of(value->name);
    return (struct content){block->name, block->width, block->rows};
}

static const char *text_spell(const struct trace_value *text, const struct trace_type *character)
{
    return code("%s%s", character->size > 1 ? "L" : "", code_from_bytes(text->bytes, text->size));
}

static const char *array_spell(const struct trace_value *value, const struct trace_field *field,
                               const struct trace_type *element, const char *bytes)
{
    struct trace_text items = {0};

    if (value->form != TRACE_FORM_LIST)
        return text_spell(value, element);
    for (const struct trace_value *item = value->first; item; item = item->next) {
        code_list_add(&items, input_spell(item, field, element, bytes, NULL));
        bytes += element->size;
    }
    return code("{%s}", value->first ? code_take(&items) : "0");
}

static const char *struct_spell(const struct trace_value *list, const char *bytes)
{
    struct trace_text items = {0};

    if (list->form == TRACE_FORM_GUID)
        return list->guid->name;
    for (const struct trace_value *item = list->first; item; item = item->next) {
        const struct trace_field *member = item->member;

        code_list_add(&items,
                      code(".%s = %s", member->name,
                           input_spell(item, member, member->type, bytes + member->offset, bytes)));
    }
    return code("{%s}", list->first ? code_take(&items) : "0");
}

static size_t listed_count(const struct trace_value *input)
{
    size_t count = 0;

    if (input->form != TRACE_FORM_LIST)
        return input->size;
    for (const struct trace_value *item = input->first; item; item = item->next)
        count++;
    return count;
}

const char *target_spell(const struct trace_value *pointer, const struct trace_field *field,
                         const void *bytes, const void *all, uint64_t *count)
{
    const struct trace_type *target = field->type->target;
    const struct trace_value *input = pointer->first;
    const void *elements = *(const void *const *)bytes;

    *count = max_u64(trace_field_count(field, all), 1);
    if (!input)
        return pointer->is_array || target->kind == TRACE_STRUCT ? "{0}" : "0";
    if (!pointer->is_array)
        return input_spell(input, field, target, elements, NULL);
    if (trace_type_is_bytes(target)) {
        const struct content content = content_spell(input);
        const size_t size = content.width * content.rows;

        return *count <= size && !pointer->second
                   ? content.pointer
                   : code("%s(%s, %zu, %" PRIu64 ")", helper("zero_extend"), content.pointer, size,
                          max_u64(*count, size));
    }
    *count = max_u64(*count, listed_count(input));
    return array_spell(input, field, target, elements);
}

bool target_fits_stack(const struct trace_field *field, uint64_t count)
{
    return count == 1 || count <= LARGEST_ON_STACK / field->type->target->size;
}

const char *address_convert(const char *address, const struct trace_field *field)
{
    const char *declared = code_from_type(field->type);
    const struct trace_type *target = field->type->target;
    const bool is_to_void = strstr(declared, "void") != NULL;
    const bool differs =
        target->kind == TRACE_OBJECT ? is_to_void
        : trace_type_is_bytes(target) || (target->kind == TRACE_ADDRESS && type_is_pointer(target))
            ? !is_to_void
            : false;

    return differs ? code("(%s)%s", declared, address) : address;
}

static const char *pointer_spell(const struct trace_value *pointer, const struct trace_field *field,
                                 const void *bytes, const void *all)
{
    const struct trace_type *target = field->type->target;
    const struct trace_value *input = pointer->first;
    uint64_t count;
    const char *type = code_from_type(target),
               *value = target_spell(pointer, field, bytes, all, &count);
    const size_t listed = input && pointer->is_array ? listed_count(input) : 0;

    if (input && trace_type_is_bytes(target))
        return value;
    if (input && input->form == TRACE_FORM_GUID)
        return code("&%s", value);
    if (!pointer->is_array)
        return code(*value == '{' ? "&(%s)%s" : "&(%s){%s}", type, value);
    value = *value == '{' ? value : code("{%s}", value);
    if (count == listed)
        return code("(%s[])%s", type, value);
    if (target_fits_stack(field, count))
        return code("(%s[%" PRIu64 "])%s", type, count, value);
    return code("%s((%s[])%s, %zu, %" PRIu64 ")", helper("zero_extend"), type, value,
                listed * target->size, count * target->size);
}

/* An integer gets 8 bytes, as in a replay, since the parameter may have that many. */
static const char *kernel_arguments_spell(const struct trace_value *list)
{
    struct trace_text items = {0};

    for (const struct trace_value *item = list->first; item; item = item->next) {
        if (value_is_content(item)) {
            code_list_add(&items, content_spell(item).pointer);
            continue;
        }

        const char *type, *spelled = expression_spell_alone(item, &type);
        code_list_add(&items, item->form == TRACE_FORM_NAME && item->type->size == sizeof(uint64_t)
                                  ? code("&%s", spelled)
                                  : code("&(%s){%s}", *type == 'u' ? "int64_t" : type, spelled));
    }
    return code("(void *[]){%s}", list->first ? code_take(&items) : "NULL");
}

/* The replay has put a buffer in each slot that needs one. */
static const char *slots_spell(const struct trace_field *field, const void *bytes, const void *all)
{
    const uintptr_t *slots = *(const uintptr_t *const *)bytes;
    struct trace_text items = {0};

    for (size_t i = 0; i < trace_field_count(field, all); i++)
        code_list_add(&items, slots[i] > LARGEST_SLOT_NUMBER
                                  ? code("%s(%d)", helper("host_alloc"), LARGEST_SLOT_NUMBER)
                                  : code("(void *)%" PRIuPTR, slots[i]));
    return code("(void *[]){%s}", items.length ? code_take(&items) : "NULL");
}

static const char *bytes_spell(const struct trace_value *value, const struct trace_type *type)
{
    const struct content content = content_spell(value);
    const size_t size = content.width * content.rows;
    const char *path = "\"/dev/null/missing\"";

    switch (type->kind) {
    case TRACE_CONTENT:
        return code("%s(%s, %zu, %zu)", helper("ROWS"), content.pointer, content.width,
                    content.rows);
    case TRACE_LAUNCH_BUFFER:
        return code("(void *[]){CU_LAUNCH_PARAM_BUFFER_POINTER, %s, CU_LAUNCH_PARAM_BUFFER_SIZE, "
                    "&(size_t){%zu}, CU_LAUNCH_PARAM_END}",
                    content.pointer, size);
    case TRACE_FILE:
        if (value->form != TRACE_FORM_TEXT)
            path = code("%s(%s, %zu)", helper("file_with"), content.pointer, size);
        return type->target->size > 1 ? code("%s(%s)", helper("wide_path"), path) : path;
    case TRACE_ADDRESS: /* The call may write there. */
        return code(*content.pointer == '"' ? "%s(char[]){%s}" : "%s%s",
                    type_is_pointer(type) ? "" : "(uintptr_t)", content.pointer);
    default:
        return content.pointer;
    }
}

const char *input_spell(const struct trace_value *value, const struct trace_field *field,
                        const struct trace_type *type, const void *bytes, const void *all)
{
    if (type->kind > TRACE_PACKED && value->form == TRACE_FORM_NULL)
        return "NULL";
    switch (type->kind) {
    case TRACE_STRUCT:
        return struct_spell(value, bytes);
    case TRACE_ARRAY:
        return array_spell(value, field, type->target, bytes);
    case TRACE_POINTER:
        return value->form == TRACE_FORM_NULL
                   ? "NULL"
                   : address_convert(pointer_spell(value, field, bytes, all), field);
    case TRACE_STRING:
        return text_spell(value, type->target);
    case TRACE_ARGUMENTS:
        return kernel_arguments_spell(value);
    case TRACE_SLOTS:
        return slots_spell(field, bytes, all);
    case TRACE_CALLBACK:
        return code("(void *)%s", helper("do_nothing"));
    default:
        return value_is_content(value) ? bytes_spell(value, type) : expression_spell(value, type);
    }
}

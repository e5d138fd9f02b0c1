#include "format/statement.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

const struct trace_type trace_data_type = {
    .kind = TRACE_CONTENT, .name = "data", .size = sizeof(void *)};

struct trace_value *trace_value_create(struct trace_arena *arena, struct trace_value description)
{
    struct trace_value *value = trace_allocate(arena, sizeof *value);

    *value = description;
    return value;
}

struct trace_value *trace_value_from_bytes(struct trace_arena *arena, enum trace_form form,
                                           const void *bytes, size_t size)
{
    return TRACE_VALUE(arena, .form = form, .bytes = trace_copy(arena, bytes, size), .size = size);
}

struct trace_value *trace_value_join(struct trace_arena *arena, struct trace_value *first,
                                     char operation, struct trace_value *second)
{
    return first ? TRACE_VALUE(arena, .form = TRACE_FORM_OPERATION, .operation = operation,
                               .first = first, .second = second)
                 : second;
}

/* NULL unless the type's single bits make up all of `number`. */
static struct trace_value *flags_spell(struct trace_arena *arena, const struct trace_type *type,
                                       uint64_t number)
{
    struct trace_value *flags = NULL;
    size_t bits = 0;

    for (const struct trace_constant *each = type->constants;
         each < type->constants + type->constant_count; each++) {
        const uint64_t bit = (uint64_t)each->value;

        if (__builtin_popcountll(bit) > 1)
            continue;
        bits++;
        if (number & bit)
            flags =
                trace_value_join(arena, flags, '|',
                                 TRACE_VALUE(arena, .form = TRACE_FORM_CONSTANT, .constant = each));
        number &= ~bit;
    }
    /* In a short enumeration, such as 0, 1 and 2, the bits are no flags. */
    return number == 0 && bits > 3 && bits * 2 > type->constant_count ? flags : NULL;
}

struct trace_value *trace_value_from_number(struct trace_arena *arena,
                                            const struct trace_type *type, uint64_t number)
{
    for (size_t i = 0; i < type->constant_count; i++) {
        if (trace_number_narrow(type, (uint64_t)type->constants[i].value) == number)
            return TRACE_VALUE(arena, .form = TRACE_FORM_CONSTANT, .constant = &type->constants[i]);
    }

    struct trace_value *flags = type->constant_count ? flags_spell(arena, type, number) : NULL;
    if (flags)
        return flags;
    if (type->kind != TRACE_INTEGER && type->kind != TRACE_CHARACTER)
        return TRACE_VALUE(arena, .form = number ? TRACE_FORM_NUMBER : TRACE_FORM_NULL,
                           .number = number, .is_hex = true);
    if (type->constant_count && number > UINT8_MAX && type->size == sizeof(uint32_t))
        return TRACE_VALUE(arena, .form = TRACE_FORM_NUMBER, .number = (uint32_t)number,
                           .is_hex = true);
    return TRACE_VALUE(arena, .form = TRACE_FORM_NUMBER, .number = number,
                       .is_hex = !type->is_signed && number >= INT32_MAX);
}

void trace_reports_add(struct trace_arena *arena, struct trace_value **reports, const char *id)
{
    for (; *reports; reports = &(*reports)->next) {
        if (strcmp((const char *)(*reports)->bytes, id) == 0)
            return;
    }
    *reports = trace_value_from_bytes(arena, TRACE_FORM_TEXT, id, strlen(id));
}

#define CAST(sort, type, has_sign)                                                       \
    {                                                                                    \
        .kind = TRACE_##sort, .name = #type, .size = sizeof(type), .is_signed = has_sign \
    }

const struct trace_type *trace_cast_find(const char *name)
{
    static const struct trace_type casts[] = {
        CAST(INTEGER, int8_t, true),  CAST(INTEGER, uint8_t, false),
        CAST(INTEGER, int16_t, true), CAST(INTEGER, uint16_t, false),
        CAST(INTEGER, int32_t, true), CAST(INTEGER, uint32_t, false),
        CAST(INTEGER, int64_t, true), CAST(INTEGER, uint64_t, false),
        CAST(INTEGER, int, true),     CAST(INTEGER, unsigned, false),
        CAST(INTEGER, size_t, false), CAST(ADDRESS, void *, false),
    };

    for (size_t i = 0; i < ARRAY_SIZE(casts); i++) {
        if (strcmp(casts[i].name, name) == 0)
            return &casts[i];
    }
    return NULL;
}

size_t trace_value_natural_size(const struct trace_value *value)
{
    switch (value->form) {
    case TRACE_FORM_NUMBER:
        return value->number > UINT32_MAX && value->number < (uint64_t)INT32_MIN ? 8 : 4;
    case TRACE_FORM_REAL:
        return value->is_single ? sizeof(float) : sizeof(double);
    case TRACE_FORM_CONSTANT:
        return sizeof(int);
    case TRACE_FORM_NAME:
    case TRACE_FORM_CAST:
        return value->type->size;
    case TRACE_FORM_OPERATION:
        return max_u64(value->first ? trace_value_natural_size(value->first) : 0,
                       trace_value_natural_size(value->second));
    default:
        return sizeof(void *);
    }
}

uint64_t trace_content_hash(const struct trace_content *content)
{
    XXH3_state_t state;

    if (content->rows == 1 || content->pitch == content->width)
        return XXH3_64bits(content->bytes, content->width * content->rows);
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    for (size_t row = 0; row < content->rows; row++)
        XXH3_64bits_update(&state, content->bytes + row * content->pitch, content->width);
    return XXH3_64bits_digest(&state);
}

#include "reader/values.h"

#include "base/text.h"
#include "reader/scalars.h"
#include "reader/symbols.h"

/* For the values whose type no call declares, such as a kernel's arguments. */
static const struct trace_type untyped = {.kind = TRACE_VOID, .name = "an argument"};

/* How a list's items are read. */
struct listing {
    struct trace_value *(*parse)(struct trace_reader *reader, struct listing *listing);
    const struct trace_field *field;
    const struct trace_type *type;
    bool is_output;
    size_t index, most;
    struct trace_value *list;
};

static struct trace_value *list_parse(struct trace_reader *reader, struct listing listing)
{
    struct trace_value **last = &(listing.list = value_start(reader, TRACE_FORM_LIST))->first;

    mark_require(reader, '{');
    nesting_enter(reader);
    for (; !mark_accept(reader, '}'); listing.index++) {
        if (listing.most && listing.index == listing.most)
            syntax_fail(reader, reader->at, "the array has only %u elements",
                        (unsigned)listing.most);
        *last = listing.parse(reader, &listing);
        last = &(*last)->next;
        if (!mark_accept(reader, ',') && next_peek(reader) != '}')
            syntax_expect(reader, "',' or '}'");
    }
    reader->depth--;
    return listing.list;
}

static struct trace_value *element_parse(struct trace_reader *reader, struct listing *listing)
{
    return value_parse(reader, listing->field, listing->type, listing->is_output);
}

static const struct trace_field *designator_parse(struct trace_reader *reader,
                                                  const struct trace_type *type)
{
    const char *start = reader->at;

    do
        word_take(reader, "the name of a field");
    while (mark_accept(reader, '.'));

    struct suggestion suggestion = {
        .typed = text_trim(trace_copy(&reader->arena, start, (size_t)(reader->at - start)))};
    for (size_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, suggestion.typed) == 0) {
            mark_require(reader, '=');
            return &type->fields[i];
        }
    }
    for (size_t i = 0; i < type->field_count; i++)
        suggestion_offer(&suggestion, type->fields[i].name);
    syntax_fail(reader, start, "%s has no field '%.96s'%s", type->name, suggestion.typed,
                suggestion_text(&suggestion));
}

/* `listing->field` is the field before this one. */
static struct trace_value *member_parse(struct trace_reader *reader, struct listing *listing)
{
    const struct trace_type *type = listing->type;
    const struct trace_field *field = listing->field ? listing->field + 1 : type->fields;
    const bool is_named = next_peek(reader) == '.' && (unsigned)(reader->at[1] - '0') >= 10;

    reader->at += is_named;
    if (is_named)
        field = designator_parse(reader, type);
    while (!is_named && field < type->fields + type->field_count && field->variant < 0)
        field++;
    if (field == type->fields + type->field_count)
        syntax_fail(reader, reader->at, "%s has no more fields", type->name);
    listing->list->is_positional = !is_named && (listing->list->is_positional || !listing->field);
    listing->field = field;

    struct trace_value *value = value_parse(reader, field, field->type, listing->is_output);
    value->member = field;
    return value;
}

static struct trace_value *struct_parse(struct trace_reader *reader, const struct trace_type *type,
                                        bool is_output)
{
    if (!trace_type_is_guid(type) || next_peek(reader) == '{')
        return list_parse(reader,
                          (struct listing){member_parse, .type = type, .is_output = is_output});

    struct trace_value *value = value_start(reader, TRACE_FORM_GUID);
    const struct word word = word_take(reader, "a GUID");
    const struct symbol *symbol = symbol_find(reader, word);
    if (!symbol || !symbol->guid)
        syntax_fail(reader, word.start, "'%s' is not a known GUID%s", word_text(reader, word),
                    symbol_suggest(reader, word, type));
    value->guid = symbol->guid;
    reader->object_type = symbol->guid->object_type;
    return value;
}

static struct trace_value *untyped_parse(struct trace_reader *reader,
                                         struct listing *listing UNUSED)
{
    struct trace_value *quoted = quoted_parse(reader);

    if (quoted)
        return quoted;
    return real_is_next(reader) ? real_parse(reader) : integer_parse(reader, &untyped, false);
}

/* Bytes that are given in the line. NULL if none come next. */
static struct trace_value *inline_bytes_parse(struct trace_reader *reader)
{
    return next_peek(reader) == '{' ? list_parse(reader, (struct listing){.parse = untyped_parse})
                                    : quoted_parse(reader);
}

static struct trace_value *kernel_argument_parse(struct trace_reader *reader,
                                                 struct listing *listing)
{
    struct trace_value *bytes = inline_bytes_parse(reader);

    return bytes ? bytes : untyped_parse(reader, listing);
}

static struct trace_value *content_parse(struct trace_reader *reader)
{
    struct trace_value *value = inline_bytes_parse(reader);
    const char *start = reader->at;

    if (value)
        return value;
    value = integer_parse(reader, &untyped, false);
    if (value->form != TRACE_FORM_NAME || value->type != &trace_data_type)
        syntax_fail(reader, start,
                    "expected bytes: the name of data, \"text\", x\"hex\" or {values}");
    return value;
}

static struct trace_value *text_parse(struct trace_reader *reader)
{
    struct trace_value *value = quoted_parse(reader);

    if (!value)
        syntax_expect(reader, "text in quotes");
    return value;
}

/* `most` is 0 where the call says how many there are. */
static struct trace_value *array_parse(struct trace_reader *reader, const struct trace_field *field,
                                       const struct trace_type *element, bool is_output,
                                       size_t most)
{
    const char *start = (next_peek(reader), reader->at);

    /* Direct3D 9 takes an object as private data. */
    if (element->kind == TRACE_BYTE && !is_output && *start == '(')
        return integer_parse(reader, &untyped, false);
    if (trace_type_is_bytes(element) && !is_output && !most)
        return content_parse(reader);
    if (trace_type_is_bytes(element) || element->kind == TRACE_CHARACTER) {
        struct trace_value *value = text_parse(reader);

        if (most && value->size > most)
            syntax_fail(reader, start, "there is room for only %u characters", (unsigned)most);
        return value;
    }
    if (*start != '&')
        return list_parse(reader,
                          (struct listing){element_parse, field, element, is_output, .most = most});

    /* As in C, the address of one value is an array of one. */
    struct trace_value *list = value_start(reader, TRACE_FORM_LIST);
    reader->at += !is_output;
    list->first = value_parse(reader, field, element, is_output);
    return list;
}

static struct trace_value *any_accept(struct trace_reader *reader)
{
    return word_accept(reader, "_") ? value_start(reader, TRACE_FORM_ANY) : NULL;
}

static struct trace_value *target_parse(struct trace_reader *reader,
                                        const struct trace_field *field, bool is_output)
{
    struct trace_value *any = is_output ? any_accept(reader) : NULL;

    if (any)
        return any;
    if (trace_field_is_array(field))
        return array_parse(reader, field, field->type->target, is_output, 0);
    if (!is_output)
        mark_accept(reader, '&');
    return value_parse(reader, field, field->type->target, is_output);
}

static struct trace_value *pointer_parse(struct trace_reader *reader,
                                         const struct trace_field *field)
{
    struct trace_value *pointer = value_start(reader, TRACE_FORM_POINTER);

    pointer->is_array = trace_field_is_array(field);
    if (field->traits & TRACE_IN) {
        pointer->first = target_parse(reader, field, false);
        if (field->traits & TRACE_OUT && equals_accept(reader))
            pointer->second = target_parse(reader, field, true);
        return pointer;
    }
    if (!equals_accept(reader) && *reader->at != '&' && *reader->at != '{' &&
        !word_is(word_peek(reader), "_"))
        syntax_fail(reader, reader->at,
                    "'%s' is an output: write &NAME to name it, == VALUE to check it, _ or NULL",
                    field->name);
    pointer->second = target_parse(reader, field, true);
    return pointer;
}

struct trace_value *binding_create(struct trace_reader *reader, struct word word,
                                   const struct trace_type *type)
{
    if (type->kind != TRACE_INTEGER && (type->kind < TRACE_HANDLE || type->kind > TRACE_ADDRESS))
        syntax_fail(reader, word.start,
                    "only numbers, handles and pointers can be named, and this is %s%s", type->name,
                    type->kind == TRACE_STRUCT ? "; name its fields, as in {.field = &name}" : "");
    if (type->kind == TRACE_OBJECT && !type->target && reader->object_type)
        type = reader->object_type;
    return TRACE_VALUE(&reader->arena, .form = TRACE_FORM_BINDING, .type = type,
                       .column = (uint32_t)(word.start - reader->line) + 1,
                       .name = name_define(reader, word, type));
}

/* What can stand where C has a pointer that the replayer, and not the trace, gives a value to. */
static struct trace_value *indirect_parse(struct trace_reader *reader,
                                          const struct trace_field *field,
                                          const struct trace_type *type, bool is_output)
{
    struct trace_value *value = value_start(reader, TRACE_FORM_NULL);

    if (type->kind != TRACE_CONTENT && word_accept(reader, "NULL"))
        return value;
    switch (is_output && type->kind != TRACE_STRING ? TRACE_OPAQUE : type->kind) {
    case TRACE_POINTER:
        return pointer_parse(reader, field);
    case TRACE_STRING:
        return text_parse(reader);
    case TRACE_FILE:
    case TRACE_IMAGE:
    case TRACE_CONTENT:
    case TRACE_LAUNCH_BUFFER:
        return content_parse(reader);
    case TRACE_ARGUMENTS:
        return list_parse(reader, (struct listing){.parse = kernel_argument_parse});
    case TRACE_SLOTS:
        return list_parse(
            reader, (struct listing){element_parse, field, .type = trace_cast_find("size_t")});
    case TRACE_CALLBACK:
    case TRACE_INCLUDER:
        if (!word_accept(reader, "callback"))
            syntax_expect(reader, "callback or NULL");
        value->form = TRACE_FORM_CALLBACK;
        return value;
    default:
        syntax_fail(reader, reader->at, "a trace cannot hold '%s'; write %s", field->name,
                    is_output ? "_" : "NULL");
    }
}

struct trace_value *value_parse(struct trace_reader *reader, const struct trace_field *field,
                                const struct trace_type *type, bool is_output)
{
    struct trace_value *value = is_output ? any_accept(reader) : NULL;

    if (value)
        return value;
    if (is_output && type->kind != TRACE_ARRAY && mark_accept(reader, '&')) {
        value = any_accept(reader);
        return value ? value : binding_create(reader, word_take(reader, "a name"), type);
    }
    switch (type->kind) {
    case TRACE_ADDRESS:
        value = is_output ? NULL : inline_bytes_parse(reader);
        return value ? value : integer_parse(reader, type, is_output);
    case TRACE_INTEGER:
    case TRACE_CHARACTER:
    case TRACE_HANDLE:
    case TRACE_OBJECT:
        return integer_parse(reader, type, is_output);
    case TRACE_FLOAT:
        return real_parse(reader);
    case TRACE_STRUCT:
        return struct_parse(reader, type, is_output);
    case TRACE_ARRAY:
        return array_parse(reader, field, type->target, is_output, type->size / type->target->size);
    default:
        return indirect_parse(reader, field, type, is_output);
    }
}

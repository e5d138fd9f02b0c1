/*
 * Random bytes seldom make a call that the reader takes, let alone one on a living object. This
 * adds calls that the schema describes, with the names that the input has given so far.
 */
#include "target.h"

#include "format/print.h"
#include "reader/reader.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum { MOST_NAMES = 256, MOST_TRIES = 200 };

static unsigned dice;
static struct trace_text line;
static const struct trace_name *names[MOST_NAMES];
static size_t name_count;

static size_t roll(size_t sides)
{
    return (size_t)rand_r(&dice) % sides;
}

static void add(const char *text)
{
    trace_text_add(&line, text);
}

#define ADD_ONE_OF(...) \
    add((const char *const[]){__VA_ARGS__}[roll(ARRAY_SIZE(((const char *const[]){__VA_ARGS__})))])

static uint64_t number_pick(void)
{
    const uint64_t power = UINT64_C(1) << roll(roll(2) ? 12 : 64);
    const uint64_t numbers[] = {0,         0,     1,         1,         roll(8),
                                roll(130), power, power - 1, power + 1, -power};

    return numbers[roll(ARRAY_SIZE(numbers))];
}

static void number_add(uint64_t number)
{
    trace_print_value(&line, &(struct trace_value){TRACE_FORM_NUMBER, .number = number});
}

/* NULL if none suits. */
static const struct trace_name *name_pick(const struct trace_type *type)
{
    const size_t first = name_count ? roll(name_count) : 0;

    for (size_t i = 0; i < name_count; i++) {
        const struct trace_name *name = names[(first + i) % name_count];

        if (type == &trace_data_type ? name->type == type : trace_type_accepts(type, name->type))
            return name;
    }
    return NULL;
}

static bool name_add(const struct trace_type *type)
{
    const struct trace_name *name = roll(12) ? name_pick(type) : NULL;

    add(name ? name->text : "");
    return name;
}

static void bytes_add(void)
{
    if (roll(2) || !name_add(&trace_data_type))
        ADD_ONE_OF("{1}", "{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}", "\"main\"");
}

static bool type_is_named(const struct trace_type *type)
{
    return type->kind >= TRACE_HANDLE && type->kind <= TRACE_ADDRESS;
}

static void new_name_add(void)
{
    add("n");
    trace_print_number(&line, roll(1000));
}

static void output_add(const struct trace_type *type)
{
    if (type_is_named(type)) {
        add("&");
        new_name_add();
        return;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        if (type_is_named(type->fields[i].type)) {
            add("{.");
            add(type->fields[i].name);
            add(" = ");
            output_add(type->fields[i].type);
            add("}");
            return;
        }
    }
    add("_");
}

static void input_add(const struct trace_field *field, const struct trace_type *type);

static void struct_add(const struct trace_type *type)
{
    if (trace_type_is_guid(type)) {
        if (roll(2))
            add(trace_schema()->guids[roll(trace_schema()->guid_count)].name);
        else
            ADD_ONE_OF("IID_IUnknown", "IID_IDXGISurface", "IID_IDXGIResource", "IID_IDXGIDevice",
                       "IID_ID3D11Texture2D", "IID_ID3D10Texture2D", "IID_IDirect3DTexture9");
        return;
    }
    add("{");
    for (const struct trace_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (roll(field->variant ? 2 : 8) == 0)
            continue;
        add(".");
        add(field->name);
        add(" = ");
        input_add(field, field->type);
        add(", ");
    }
    add("}");
}

static void array_add(const struct trace_field *field, const struct trace_type *element)
{
    if (trace_type_is_bytes(element) || element->kind == TRACE_CHARACTER) {
        add("\"a\"");
        return;
    }
    add("{");
    for (size_t count = 1 + roll(2); count > 0; count--) {
        input_add(field, element);
        add(", ");
    }
    add("}");
}

static void pointer_add(const struct trace_field *field, const struct trace_type *target)
{
    if (roll(10) == 0)
        add("NULL");
    else if (!(field->traits & TRACE_IN))
        output_add(target);
    else if (trace_type_is_bytes(target))
        bytes_add();
    else
        (trace_field_is_array(field) ? array_add : input_add)(field, target);
}

static void address_add(const struct trace_type *type)
{
    if (!name_add(type)) {
        ADD_ONE_OF("NULL", "{1, 2, 3, 4}");
    } else if (roll(4) == 0) {
        add(" + ");
        number_add(number_pick());
    }
}

static void input_add(const struct trace_field *field, const struct trace_type *type)
{
    switch (type->kind) {
    case TRACE_INTEGER:
    case TRACE_CHARACTER:
        if (type->constant_count && roll(8))
            add(type->constants[roll(type->constant_count)].name);
        else
            number_add(trace_number_narrow(type, number_pick()));
        break;
    case TRACE_FLOAT:
        ADD_ONE_OF("0", "1", "0.5", "-1", "1e30", "NAN", "INFINITY");
        break;
    case TRACE_STRUCT:
        struct_add(type);
        break;
    case TRACE_ARRAY:
        array_add(field, type->target);
        break;
    case TRACE_HANDLE:
    case TRACE_OBJECT:
        add(name_add(type) ? "" : "NULL");
        break;
    case TRACE_ADDRESS:
        address_add(type);
        break;
    case TRACE_POINTER:
        pointer_add(field, type->target);
        break;
    case TRACE_STRING:
        ADD_ONE_OF("\"\"", "\"main\"", "\"POSITION\"", "\"vs_4_0\"", "\"fx_4_0\"", "NULL");
        break;
    case TRACE_FILE:
    case TRACE_IMAGE:
    case TRACE_CONTENT:
    case TRACE_LAUNCH_BUFFER:
        bytes_add();
        break;
    case TRACE_ARGUMENTS:
        add("{");
        address_add(trace_cast_find("void *"));
        add(", 4, 4, 4}");
        break;
    case TRACE_SLOTS:
        ADD_ONE_OF("{}", "{64, 64}");
        break;
    case TRACE_CALLBACK:
    case TRACE_INCLUDER:
        ADD_ONE_OF("callback", "NULL");
        break;
    default:
        add("NULL");
    }
}

/* Methods outnumber the rest, so the kind is picked first. */
static const struct trace_call *call_pick(void)
{
    const struct trace_name *object = name_count ? names[roll(name_count)] : NULL;
    const bool wants_method = object && object->type->kind == TRACE_OBJECT && roll(4);
    const struct trace_call *call = NULL;

    for (int tries = 0; tries < MOST_TRIES; tries++) {
        call = &trace_schema()->calls[roll(trace_schema()->call_count)];
        if (call->library == TRACE_METHOD
                ? wants_method && trace_type_derives(object->type, call->parameters[0].type)
                : !wants_method)
            break;
    }
    return call;
}

static void call_add(const struct trace_call *call)
{
    if (type_is_named(call->result->type)) {
        new_name_add();
        add(" = ");
    }
    add(call->name);
    add("(");
    for (size_t i = 0; i < call->parameter_count; i++) {
        add(i ? ", " : "");
        input_add(&call->parameters[i], call->parameters[i].type);
    }
    add(")\n");
}

static void names_note(const struct trace_value *value)
{
    for (; value; value = value->next) {
        if (value->form == TRACE_FORM_BINDING && name_count < MOST_NAMES)
            names[name_count++] = value->name;
        names_note(value->first);
        names_note(value->second);
    }
}

/* Makes a call that can follow a statement at or after line `least`. Returns that one's end. */
static uint64_t call_make(const uint8_t *data, size_t size, uint64_t least)
{
    struct trace_reader *reader = trace_reader_open(file_holding(data, size));
    uint64_t last_line = 1;

    name_count = 0;
    for (const struct trace_statement *each; last_line < least && (each = trace_read(reader));) {
        last_line = each->last_line;
        if (each->kind == TRACE_DATA && name_count < MOST_NAMES)
            names[name_count++] = each->name;
        names_note(each->result);
        for (size_t i = 0; each->kind == TRACE_CALL && i < each->call->parameter_count; i++)
            names_note(each->arguments[i]);
    }
    call_add(call_pick());
    trace_reader_close(reader);
    return last_line;
}

/* Puts `line` in the place of the bytes from `start` to `end`, if it fits. */
static size_t line_splice(uint8_t *data, size_t size, size_t most, size_t start, size_t end)
{
    if (size - (end - start) + line.length > most)
        return LLVMFuzzerMutate(data, size, most);
    memmove(data + start + line.length, data + end, size - end);
    memcpy(data + start, line.bytes, line.length);
    return size - (end - start) + line.length;
}

/* Where the line after that many starts. */
static size_t lines_skip(const uint8_t *data, size_t size, uint64_t count)
{
    size_t at = 0;

    while (at < size && count > 0)
        count -= data[at++] == '\n';
    return at;
}

static size_t number_replace(uint8_t *data, size_t size, size_t most)
{
    size_t start = roll(size) + 1, end;

    while (start < size && !(strchr(" ({", data[start - 1]) && data[start] - (unsigned)'0' < 10))
        start++;
    for (end = start; end < size && !strchr(" ,)}\n", data[end]);)
        end++;
    number_add((uint64_t)(int32_t)number_pick());
    return line_splice(data, size, most, start, end);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    size_t lines = 0;

    dice = seed;
    trace_text_take(&line);
    for (size_t i = 0; i < size; i++)
        lines += data[i] == '\n';

    const size_t way = lines ? roll(10) : 0, place = roll(lines + 1) + 1;
    if (way < 3)
        return LLVMFuzzerMutate(data, size, most);
    if (way < 5)
        return number_replace(data, size, most);
    if (way < 6)
        return line_splice(data, size, most, lines_skip(data, size, place),
                           lines_skip(data, size, place + 1));

    /* Dropping what follows keeps the inputs short, and so quick. */
    const size_t start = lines_skip(data, size, call_make(data, size, place));
    return line_splice(data, size, most, start, roll(2) ? start : size);
}

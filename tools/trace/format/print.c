#include "format/print.h"

#include "format/hex.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_ROOM = 40, TIGHTEST = 4 };

void trace_print_number(struct trace_text *text, uint64_t number)
{
    char digits[NUMBER_ROOM], *first = digits + sizeof digits - 1;

    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
    } while (number /= 10);
    trace_text_add(text, first);
}

void trace_print_hex(struct trace_text *text, const uint8_t *bytes, size_t size)
{
    trace_hex_encode(trace_text_room(text, 2 * size), bytes, size);
    text->length += 2 * size;
}

static void integer_print(struct trace_text *text, const struct trace_value *value)
{
    if (value->is_hex) {
        text->length += (size_t)snprintf(trace_text_room(text, NUMBER_ROOM), NUMBER_ROOM,
                                         "0x%" PRIx64, value->number);
    } else if ((int64_t)value->number < 0) {
        trace_text_add(text, "-");
        trace_print_number(text, -value->number);
    } else {
        trace_print_number(text, value->number);
    }
}

/* The fewest digits that read back the same. The program may have set a locale with a comma. */
static void real_print(struct trace_text *text, const struct trace_value *value)
{
    char digits[NUMBER_ROOM];

    if (!isfinite(value->real)) {
        trace_text_add(text, isnan(value->real) ? "NAN" : &"-INFINITY"[value->real > 0]);
        return;
    }
    for (int precision = 6; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value->real);
        if ((value->is_single ? strtof(digits, NULL) : strtod(digits, NULL)) == value->real)
            break;
    }

    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    trace_text_add(text, digits);
    trace_text_add(text, strpbrk(digits, ".e") ? "" : ".0");
    trace_text_add(text, value->is_single ? "f" : "");
}

static void string_print(struct trace_text *text, const uint8_t *bytes, size_t size)
{
    static const char special[] = "\"\\\n\t", escapes[] = "\"\\nt";

    trace_text_add(text, "\"");
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        const char *found = *byte ? strchr(special, *byte) : NULL;

        if (found) {
            trace_text_add(text, (const char[]){'\\', escapes[found - special], '\0'});
        } else if (*byte >= ' ' && *byte <= '~') {
            trace_text_add(text, (const char[]){(char)*byte, '\0'});
        } else {
            trace_text_add(text, "\\x");
            trace_print_hex(text, byte, 1);
        }
    }
    trace_text_add(text, "\"");
}

static int tightness(const struct trace_value *value)
{
    if (value->form != TRACE_FORM_OPERATION || !value->first)
        return TIGHTEST;
    return value->operation == '|' ? 1 : 2 + (value->operation == '*' || value->operation == '/');
}

static void operand_print(struct trace_text *text, const struct trace_value *value, int least)
{
    trace_text_add(text, tightness(value) < least ? "(" : "");
    trace_print_value(text, value);
    trace_text_add(text, tightness(value) < least ? ")" : "");
}

static void operation_print(struct trace_text *text, const struct trace_value *value)
{
    if (value->first)
        operand_print(text, value->first, tightness(value));
    trace_text_add(text, value->first ? (const char[]){' ', value->operation, ' ', '\0'} : "-");
    operand_print(text, value->second, value->first ? tightness(value) + 1 : TIGHTEST);
}

static void list_print(struct trace_text *text, const struct trace_value *list)
{
    trace_text_add(text, "{");
    for (const struct trace_value *item = list->first; item; item = item->next) {
        if (item->member && !list->is_positional) {
            trace_text_add(text, ".");
            trace_text_add(text, item->member->name);
            trace_text_add(text, " = ");
        }
        trace_print_value(text, item);
        trace_text_add(text, item->next ? ", " : "");
    }
    trace_text_add(text, "}");
}

static void pointer_print(struct trace_text *text, const struct trace_value *pointer)
{
    const struct trace_value *output = pointer->second;

    if (pointer->first) {
        trace_text_add(text, pointer->is_array ? "" : "&");
        trace_print_value(text, pointer->first);
    }
    if (!output)
        return;
    if (pointer->first)
        trace_text_add(text, " == ");
    else if (output->form != TRACE_FORM_LIST && output->form < TRACE_FORM_ANY)
        trace_text_add(text, "== ");
    trace_print_value(text, output);
}

static void wrapped_print(struct trace_text *text, const char *before, const char *word,
                          const char *after)
{
    trace_text_add(text, before);
    trace_text_add(text, word);
    trace_text_add(text, after);
}

void trace_print_value(struct trace_text *text, const struct trace_value *value)
{
    switch (value->form) {
    case TRACE_FORM_NULL:
        trace_text_add(text, "NULL");
        break;
    case TRACE_FORM_NUMBER:
        integer_print(text, value);
        break;
    case TRACE_FORM_REAL:
        real_print(text, value);
        break;
    case TRACE_FORM_CONSTANT:
        trace_text_add(text, value->constant->name);
        break;
    case TRACE_FORM_NAME:
        trace_text_add(text, value->name->text);
        break;
    case TRACE_FORM_SIZE:
        wrapped_print(text, "sizeof(", value->name->text, ")");
        break;
    case TRACE_FORM_GUID:
        trace_text_add(text, value->guid->name);
        break;
    case TRACE_FORM_OPERATION:
        operation_print(text, value);
        break;
    case TRACE_FORM_CAST:
        wrapped_print(text, "(", value->type->name, ")");
        operand_print(text, value->first, TIGHTEST);
        break;
    case TRACE_FORM_TEXT:
        string_print(text, value->bytes, value->size);
        break;
    case TRACE_FORM_BYTES:
        trace_text_add(text, "x\"");
        trace_print_hex(text, value->bytes, value->size);
        trace_text_add(text, "\"");
        break;
    case TRACE_FORM_LIST:
        list_print(text, value);
        break;
    case TRACE_FORM_CALLBACK:
        trace_text_add(text, "callback");
        break;
    case TRACE_FORM_POINTER:
        pointer_print(text, value);
        break;
    case TRACE_FORM_ANY:
        trace_text_add(text, "_");
        break;
    case TRACE_FORM_BINDING:
        wrapped_print(text, "&", value->name->text, "");
        break;
    }
}

void trace_print_call(struct trace_text *text, const struct trace_statement *statement)
{
    const struct trace_value *result = statement->result;

    if (result && result->form == TRACE_FORM_BINDING)
        wrapped_print(text, "", result->name->text, " = ");
    wrapped_print(text, "", statement->call->name, "(");
    for (size_t i = 0; i < statement->call->parameter_count; i++) {
        trace_text_add(text, i ? ", " : "");
        trace_print_value(text, statement->arguments[i]);
    }
    trace_text_add(text, ")");
    if (result && result->form < TRACE_FORM_ANY) {
        trace_text_add(text, " == ");
        trace_print_value(text, result);
    }
    for (const struct trace_value *id = statement->reports; id; id = id->next)
        wrapped_print(text, id == statement->reports ? " reports " : ", ", (const char *)id->bytes,
                      "");
}

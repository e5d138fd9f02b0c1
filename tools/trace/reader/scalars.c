#include "reader/scalars.h"

#include "reader/symbols.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_OPERATIONS = 256 };

struct trace_value *value_start(struct trace_reader *reader, enum trace_form form)
{
    struct trace_value *value = trace_allocate(&reader->arena, sizeof *value);

    next_peek(reader);
    value->form = form;
    value->column = (uint32_t)(reader->at - reader->line) + 1;
    return value;
}

void nesting_enter(struct trace_reader *reader)
{
    if (++reader->depth > TRACE_DEEPEST_NESTING)
        syntax_fail(reader, reader->at, "the nesting is deeper than the limit of %d",
                    TRACE_DEEPEST_NESTING);
}

static int digit_value(char character)
{
    if ((unsigned)(character - '0') < 10)
        return character - '0';
    return (unsigned)((character | 0x20) - 'a') < 6 ? (character | 0x20) - 'a' + 10 : -1;
}

static bool hex_is_next(const struct trace_reader *reader)
{
    return reader->at[0] == '0' && (reader->at[1] | 0x20) == 'x';
}

uint64_t number_parse(struct trace_reader *reader)
{
    next_peek(reader);

    const char *start = reader->at;
    const unsigned base = hex_is_next(reader) ? 16 : 10;
    const char *digits = base == 16 ? start + 2 : start, *at = digits;
    uint64_t number = 0;

    for (unsigned digit; (digit = (unsigned)digit_value(*at)) < base; at++) {
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            syntax_fail(reader, start, "the number does not fit in 64 bits");
    }
    if (at == digits)
        syntax_expect(reader, "a number");
    if (base == 10 && *digits == '0' && at - digits > 1)
        syntax_fail(reader, start, "a number cannot start with 0; hexadecimal starts with 0x");
    if (*at == '.')
        syntax_fail(reader, start, "expected a whole number");
    while ((*at | 0x20) == 'u' || (*at | 0x20) == 'l')
        at++;
    reader->at = at;
    return number;
}

bool real_is_next(struct trace_reader *reader)
{
    const char *start = (next_peek(reader), reader->at), *digits = start + (*start == '-');
    const char *end = digits + strspn(digits, "0123456789");

    reader->at = digits;
    const struct word word = word_peek(reader);
    reader->at = start;
    return *end == '.' || (end > digits && (*end | 0x20) == 'e') || word_is(word, "NAN") ||
           word_is(word, "INFINITY");
}

struct trace_value *real_parse(struct trace_reader *reader)
{
    struct trace_value *value = value_start(reader, TRACE_FORM_REAL);
    char *end;

    value->real = strtod(reader->at, &end);
    if (end == reader->at)
        syntax_expect(reader, "a number");
    value->is_single = (*end | 0x20) == 'f' || !isfinite(value->real);
    if (value->is_single)
        value->real = strtof(reader->at, NULL);
    reader->at = end + ((*end | 0x20) == 'f');
    return value;
}

static uint8_t hex_byte_parse(struct trace_reader *reader)
{
    const int high = digit_value(reader->at[0]), low = high < 0 ? -1 : digit_value(reader->at[1]);

    if (low < 0)
        syntax_fail(reader, reader->at, "expected two hexadecimal digits");
    reader->at += 2;
    return (uint8_t)(high << 4 | low);
}

static uint8_t character_parse(struct trace_reader *reader)
{
    static const char escapes[] = "\"\\ntr", meanings[] = "\"\\\n\t\r";
    const char character = *reader->at++;

    if (character != '\\')
        return (uint8_t)character;

    const char letter = *reader->at++, *found = letter ? strchr(escapes, letter) : NULL;
    if (!found && letter != 'x')
        syntax_fail(reader, reader->at - 2, "the escapes are \\\" \\\\ \\n \\t \\r and \\xHH");
    return found ? (uint8_t)meanings[found - escapes] : hex_byte_parse(reader);
}

struct trace_value *quoted_parse(struct trace_reader *reader)
{
    const char first = next_peek(reader), *start = reader->at;
    const bool is_hex = first == 'x';

    if (start[is_hex || first == 'L'] != '"')
        return NULL;

    struct trace_value *value = value_start(reader, is_hex ? TRACE_FORM_BYTES : TRACE_FORM_TEXT);
    const char *end = reader->at = strchr(start, '"') + 1;
    while (*end && *end != '"')
        end += 1 + (*end == '\\' && end[1]);
    if (!*end)
        syntax_fail(reader, start, "the text has no closing quote");

    uint8_t *bytes = trace_allocate(&reader->arena, (size_t)(end - reader->at) + 1);
    while (is_hex ? next_peek(reader) != '"' : reader->at < end)
        bytes[value->size++] = is_hex ? hex_byte_parse(reader) : character_parse(reader);
    reader->at++;
    value->bytes = bytes;
    return value;
}

static struct trace_value *operands_parse(struct trace_reader *reader,
                                          const struct trace_type *type, int least);

static const struct trace_type *cast_accept(struct trace_reader *reader)
{
    const char *start = reader->at;
    const struct trace_type *cast = NULL;
    const struct word word = word_peek(reader);

    reader->at += word.length;
    if (word_is(word, "void") && mark_accept(reader, '*'))
        cast = trace_cast_find("void *");
    else if (word.length && next_peek(reader) == ')')
        cast = trace_cast_find(word_text(reader, word));
    if (cast)
        mark_require(reader, ')');
    else
        reader->at = start;
    return cast;
}

static struct trace_value *size_parse(struct trace_reader *reader, struct trace_value *value)
{
    mark_require(reader, '(');

    const struct word word = word_take(reader, "the name of some data");
    const struct symbol *symbol = symbol_find(reader, word);
    if (!symbol || symbol->name.type != &trace_data_type)
        syntax_fail(reader, word.start, "'%s' is not the name of data or text",
                    word_text(reader, word));
    mark_require(reader, ')');
    value->form = TRACE_FORM_SIZE;
    value->name = &symbol->name;
    return value;
}

static struct trace_value *word_parse(struct trace_reader *reader, const struct trace_type *type)
{
    struct trace_value *value = value_start(reader, TRACE_FORM_NULL);
    const struct word word = word_take(reader, "a value");

    if (word_is(word, "NULL"))
        return value;
    if (word_is(word, "sizeof"))
        return size_parse(reader, value);

    const struct symbol *symbol = symbol_find(reader, word);
    if (!symbol)
        syntax_fail(reader, word.start, "'%s' is not defined%s", word_text(reader, word),
                    symbol_suggest(reader, word, type));
    if (symbol->constant) {
        value->form = TRACE_FORM_CONSTANT;
        value->constant = symbol->constant;
    } else if (symbol->name.type) {
        value->form = TRACE_FORM_NAME;
        value->name = &symbol->name;
        value->type = symbol->name.type;
    } else {
        syntax_fail(reader, word.start, "'%s' is not a value of type %s", symbol->text, type->name);
    }
    return value;
}

static struct trace_value *operand_parse(struct trace_reader *reader, const struct trace_type *type)
{
    const char next = next_peek(reader);

    if (next != '-' && next != '(' && (unsigned)(next - '0') >= 10)
        return word_parse(reader, type);

    struct trace_value *value = value_start(reader, TRACE_FORM_NUMBER);
    nesting_enter(reader);
    if (mark_accept(reader, '-')) {
        value->second = operand_parse(reader, type);
        if (value->second->form == TRACE_FORM_NUMBER) {
            value->number = -value->second->number;
            value->second = NULL;
        } else {
            value->form = TRACE_FORM_OPERATION;
            value->operation = '-';
        }
    } else if (!mark_accept(reader, '(')) {
        value->is_hex = hex_is_next(reader);
        value->number = number_parse(reader);
    } else if ((value->type = cast_accept(reader))) {
        value->form = TRACE_FORM_CAST;
        value->first = operand_parse(reader, type);
    } else {
        value = operands_parse(reader, type, 1);
        mark_require(reader, ')');
    }
    reader->depth--;
    return value;
}

static int operation_tightness(struct trace_reader *reader)
{
    switch (next_peek(reader)) {
    case '|':
        return 1;
    case '+':
    case '-':
        return 2;
    case '*':
    case '/':
        return line_is_over(reader) ? 0 : 3;
    default:
        return 0;
    }
}

static struct trace_value *operands_parse(struct trace_reader *reader,
                                          const struct trace_type *type, int least)
{
    struct trace_value *value = operand_parse(reader, type);

    for (int tightness; (tightness = operation_tightness(reader)) >= least;) {
        const char operation = *reader->at++;

        if (++reader->operations > MOST_OPERATIONS)
            syntax_fail(reader, reader->at - 1, "the value has more operators than the limit of %d",
                        MOST_OPERATIONS);
        value = trace_value_join(&reader->arena, value, operation,
                                 operands_parse(reader, type, tightness + 1));
        value->column = value->first->column;
    }
    return value;
}

static bool number_fits(const struct trace_type *type, uint64_t number)
{
    const unsigned bits = 8 * (unsigned)type->size;

    return bits == 0 || bits >= 64 || number >> bits == 0 || (int64_t)number >> (bits - 1) == -1;
}

static const char *type_describe(const struct trace_type *type)
{
    return type->kind == TRACE_ADDRESS ? "a pointer" : type->name;
}

struct trace_value *integer_parse(struct trace_reader *reader, const struct trace_type *type,
                                  bool is_output)
{
    reader->operations = 0;

    struct trace_value *value = operands_parse(reader, type, 1);
    const char *start = reader->line + value->column - 1;
    if (value->form == TRACE_FORM_NUMBER && !number_fits(type, value->number))
        syntax_fail(reader, start, "the number does not fit in %s", type->name);
    if (value->form == TRACE_FORM_NAME && !is_output && type->kind != TRACE_VOID &&
        !trace_type_accepts(type, value->type))
        syntax_fail(reader, start, "'%s' is %s, where %s is needed%s", value->name->text,
                    type_describe(value->type), type_describe(type),
                    symbol_suggest(reader, (struct word){start, strlen(value->name->text)}, type));
    return value;
}

#include "export/expressions.h"

#include "export/code.h"
#include "export/names.h"

#include <string.h>

enum tightness { OF_OR = 1, OF_SUM, OF_PRODUCT, OF_OPERAND };

struct term {
    const char *text;
    const char *pointer_type; /* NULL for an integer */
    enum tightness tightness;
    bool is_wide; /* an integer of 64 bits */
};

static const char any_pointer[] = "void *";

bool type_is_pointer(const struct trace_type *type)
{
    switch (type->kind) {
    case TRACE_ADDRESS:
        return strchr(type->name, '*') != NULL;
    case TRACE_HANDLE:
        return !strstr(type->name, "Object");
    default:
        return type->kind > TRACE_HANDLE;
    }
}

static const char *operand_spell(struct term term, enum tightness least)
{
    return term.tightness < least ? code("(%s)", term.text) : term.text;
}

static struct term term_cast(struct term term, const char *type, bool is_pointer, bool is_wide)
{
    return (struct term){code("(%s)%s", type, operand_spell(term, OF_OPERAND)),
                         is_pointer ? type : NULL, OF_OPERAND, is_wide};
}

static struct term integer_from_term(struct term term)
{
    return term.pointer_type ? term_cast(term, "uintptr_t", false, true) : term;
}

static struct term pointer_from_term(struct term term, const char *type)
{
    if (!term.pointer_type)
        return term_cast(term_cast(term, "uintptr_t", false, true), type, true, true);
    return strcmp(term.pointer_type, type) == 0 || strcmp(term.pointer_type, any_pointer) == 0 ||
                   strcmp(type, any_pointer) == 0
               ? term
               : term_cast(term, type, true, true);
}

static struct term term_spell(const struct trace_value *value);

static struct term operation_spell(const struct trace_value *value)
{
    const char operation = value->operation;
    const enum tightness tightness = operation == '|'                       ? OF_OR
                                     : operation == '+' || operation == '-' ? OF_SUM
                                                                            : OF_PRODUCT;
    struct term second = integer_from_term(term_spell(value->second));

    if (!value->first)
        return (struct term){code("-%s", term_cast(second, "int64_t", false, true).text), NULL,
                             OF_OPERAND, true};

    struct term first = term_spell(value->first);
    if (first.pointer_type && tightness == OF_SUM) {
        if (strcmp(first.pointer_type, "char *") != 0)
            first = term_cast(first, "char *", true, true);
    } else if (operation == '/') {
        first = term_cast(first, "int64_t", false, true);
        second = second.is_wide ? term_cast(second, "int64_t", false, true) : second;
    } else {
        first = integer_from_term(first);
        if (operation != '|' && !first.is_wide && !second.is_wide)
            first = term_cast(first, "int64_t", false, true);
    }

    /* Compilers warn of a sum beside a | with no brackets. */
    const char *left = first.tightness == tightness ? first.text : operand_spell(first, OF_PRODUCT);
    const char *right = operand_spell(second, tightness == OF_PRODUCT ? OF_OPERAND : OF_PRODUCT);
    return (struct term){code("%s %c %s", left, operation, right), first.pointer_type, tightness,
                         first.is_wide || second.is_wide};
}

static struct term name_spell(const struct trace_value *value)
{
    const struct variable *variable = variable_of(value->name);
    const char *pointer_type = value->type == &trace_data_type ? any_pointer : variable->type;

    return (struct term){variable->name, type_is_pointer(value->type) ? pointer_type : NULL,
                         OF_OPERAND, value->type->size == sizeof(uint64_t)};
}

static struct term term_spell(const struct trace_value *value)
{
    switch (value->form) {
    case TRACE_FORM_NAME:
        return name_spell(value);
    case TRACE_FORM_SIZE:
        return (struct term){
            code("%zu", variable_of(value->name)->width * variable_of(value->name)->rows), NULL,
            OF_OPERAND, false};
    case TRACE_FORM_OPERATION:
        return operation_spell(value);
    case TRACE_FORM_CAST:
        if (type_is_pointer(value->type))
            return term_cast(pointer_from_term(term_spell(value->first), any_pointer), any_pointer,
                             true, true);
        return term_cast(integer_from_term(term_spell(value->first)), value->type->name, false,
                         value->type->size == sizeof(uint64_t));
    default:
        return (struct term){code_from_value(value),
                             value->form == TRACE_FORM_NULL ? any_pointer : NULL, OF_OPERAND,
                             trace_value_natural_size(value) == sizeof(uint64_t)};
    }
}

static bool type_names_constant(const struct trace_type *type, const struct trace_value *value)
{
    for (size_t i = 0; value->form == TRACE_FORM_CONSTANT && i < type->constant_count; i++) {
        if (strcmp(type->constants[i].name, value->constant->name) == 0)
            return true;
    }
    return false;
}

const char *expression_spell(const struct trace_value *value, const struct trace_type *type)
{
    if (type->kind == TRACE_FLOAT || type_names_constant(type, value))
        return code_from_value(value);
    if (value->form == TRACE_FORM_NULL || (value->form == TRACE_FORM_NUMBER && value->number == 0))
        return type_is_pointer(type) ? "NULL" : "0";
    return type_is_pointer(type) ? pointer_from_term(term_spell(value), code_from_type(type)).text
                                 : integer_from_term(term_spell(value)).text;
}

const char *expression_spell_alone(const struct trace_value *value, const char **type)
{
    if (value->form == TRACE_FORM_REAL) {
        *type = value->is_single ? "float" : "double";
        return code_from_value(value);
    }

    const struct term term = term_spell(value);
    *type =
        term.pointer_type ? any_pointer : code("uint%zu_t", 8 * trace_value_natural_size(value));
    return term.text;
}

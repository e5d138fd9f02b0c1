#include "calls.h"

#include "output.h"
#include "store.h"
#include "types.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 1 << 13 };

static struct call {
    const char *name, *row;
} calls[MOST_CALLS];
static size_t call_count;
static struct entry *interfaces;

/* Calls whose arguments travel alike share one invoker. */
static const char *passing_spell(struct type *type)
{
    const struct type *resolved = type_resolve(type);

    if (resolved->shape == SHAPE_INTEGER || resolved->shape == SHAPE_ENUM)
        return format("uint%u_t", resolved->bits);
    return resolved->target ? "void *" : resolved->name;
}

static const char *invoker_define(struct type *function)
{
    const char *result = passing_spell(function->target), *types = "", *values = "";
    size_t index = 0;

    for (const struct member *each = function->members; each; each = each->next, index++) {
        const char *type = passing_spell(each->type), *comma = index ? ", " : "";

        types = format("%s%s%s", types, comma, type);
        values = format("%s%s*(%s *)arguments[%zu]", values, comma, type, index);
    }
    return output_function(
        "void", format("(trace_function function, void *const *arguments UNUSED, void *result "
                       "UNUSED)\n{\n    %s((%s (*)(%s))function)(%s);\n}",
                       strcmp(result, "void") ? format("*(%s *)result = ", result) : "", result,
                       index ? types : "void", values));
}

static const char *parameters_describe(const char *name, struct type *function)
{
    const char *rows = "";
    size_t index = 0;

    for (struct member *each = function->members; each; each = each->next, index++) {
        if (!each->name)
            each->name = format("argument%zu", index);
    }
    index = 0;
    for (const struct member *each = function->members; each; each = each->next) {
        const struct place place = {name, each->name, each->type, function->members,
                                    .alias = format("argument%zu", index++)};

        rows = format("%s{%s},\n", rows, field_describe(&place));
    }
    if (index == 0)
        return "";
    return format(", .parameters = %s, .parameter_count = %zu", output_rows(TABLE_FIELDS, rows),
                  index);
}

static void call_add(const char *name, const char *symbol, const char *library,
                     struct type *function, const char *more)
{
    const struct place place = {name, "return", function->target, .is_result = true};
    const char *result = output_rows(TABLE_FIELDS, format("{%s},\n", field_describe(&place)));

    if (call_count == MOST_CALLS)
        stop("there are too many calls");
    calls[call_count++] = (struct call){
        name, format(".symbol = %s, .library = TRACE_%s, .result = %s, .invoke = %s%s%s",
                     output_text(symbol), library, result, invoker_define(function),
                     parameters_describe(name, function), more)};
}

/* A trace spells a call as C does: cuMemAlloc is cuMemAlloc_v2, and the first form gets a _v1. */
static const char *row_name(const struct member *row, const struct member *rows)
{
    const char *suffix = row->text + strlen(row->name);
    const char *usual = NULL;

    for (; rows; rows = rows->next) {
        if (strcmp(rows->name, row->name) == 0 &&
            !patterns_match("cuCtxSynchronize,cuCtxGetDevice,cuStreamGetCtx", row->name) &&
            patterns_match(usual ? "*_v2" : "*_v[23]", rows->text))
            usual = rows->text + strlen(rows->name);
    }
    if (usual && !*suffix)
        return format("%s_v1", row->name);
    if (usual && strncmp(suffix, usual, strlen(usual)) == 0)
        return format("%s%s", row->name, suffix + strlen(usual));
    return row->text;
}

void calls_add_rows(const struct member *rows)
{
    for (const struct member *row = rows; row; row = row->next) {
        /* The compiler's own symbols are recorded as the calls that they stand for. */
        if (row->text[0] != '_')
            call_add(row_name(row, rows), row->text, row->library, row->type, "");
    }
}

static struct type *type_require(const char *name)
{
    struct type *type = type_find(name);

    if (!type)
        stop("the headers do not declare %s", name);
    return type_resolve(type);
}

void calls_add_function(const char *name)
{
    call_add(name, name, "DIRECT3D", type_require(name), "");
}

static const struct member *interface_methods(const struct type *interface)
{
    return type_resolve(type_resolve(interface->members->type)->target)->members;
}

/* The headers name a parameter otherwise in each version. The notes go by the newest. */
void calls_add_interface(const char *name)
{
    struct type *newest = type_require(name);

    for (struct type *interface = newest;
         interface && !table_find(interfaces, interface->name, strlen(interface->name));
         interface = interface_base(interface)) {
        const struct member *model = interface_methods(newest);
        size_t slot = 0;

        table_add(&interfaces, interface->name, interface);
        for (const struct member *method = interface_methods(interface); method;
             method = method->next, model = model->next) {
            struct type *function = method->type->target;

            function->members->next = model->type->target->members->next;
            call_add(format("%s_%s", interface->name, method->name),
                     format("%s::%s", interface->name, method->name), "METHOD", function,
                     format(", .slot = %zu", slot++));
        }
    }
}

static int call_compare(const void *a, const void *b)
{
    return strcmp(((const struct call *)a)->name, ((const struct call *)b)->name);
}

void calls_write(void)
{
    qsort(calls, call_count, sizeof *calls, call_compare);
    for (size_t i = 0; i < call_count; i++) {
        if (i > 0 && call_compare(&calls[i - 1], &calls[i]) == 0)
            stop("two calls are named %s", calls[i].name);
        output_rows(TABLE_CALLS,
                    format("{.name = %s, %s},\n", output_text(calls[i].name), calls[i].row));
    }
}

/* The schema has every call, and says enough about each. */
#include "trace/trace.h"

#include "format/schema.h"

#include <fnmatch.h>

TestSuite(coverage, IN_WORKSPACE);

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static bool schema_has_symbol(const char *symbol)
{
    for (size_t i = 0; i < trace_schema()->call_count; i++) {
        if (strcmp(trace_schema()->calls[i].symbol, symbol) == 0)
            return true;
    }
    return false;
}

Test(coverage, every_exported_call_is_in_the_schema)
{
    size_t count = 0;

    cr_assert_eq(RUN(NM, "--dynamic", "--defined-only", LIBRARY_PATH), 0);

    char *list = strdup(file_read("out")), *rest;
    for (char *line = strtok_r(list, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *name = strrchr(line, ' ') + 1;

        /* These only compute a value from their arguments. */
        if (name[-2] != 'T' || !matches("@(cu[A-Z]|cuda|D3D|Direct3D|CreateDXGI)*", name) ||
            matches("cuda@(GetErrorName|GetErrorString|CreateChannelDesc)", name))
            continue;
        cr_expect(schema_has_symbol(name), "%s", name);
        count++;
    }
    cr_expect_gt(count, 600);
    free(list);
}

static void field_check(const struct trace_call *call, const struct trace_field *field,
                        bool has_count)
{
    const struct trace_type *type = field->type, *target = type->target;

    cr_expect_neq(type->kind, TRACE_UNDESCRIBED, "%s: %s needs a note", call->name, field->name);
    if (type->kind == TRACE_POINTER && !trace_field_is_array(field)) {
        const bool is_list = field->traits == TRACE_IN && target->kind != TRACE_STRUCT && has_count;

        cr_expect(!is_list && !trace_type_is_bytes(target) && target->kind != TRACE_CHARACTER,
                  "%s: %s needs a count", call->name, field->name);
    }
    if (type->kind == TRACE_POINTER || type->kind == TRACE_ARRAY)
        field_check(call, &(struct trace_field){.name = field->name, .type = target}, false);
    for (size_t i = 0; i < type->field_count; i++)
        field_check(call, &type->fields[i], false);
}

Test(coverage, every_pointer_is_described)
{
    for (const struct trace_call *call = trace_schema()->calls;
         call < trace_schema()->calls + trace_schema()->call_count; call++) {
        bool has_number = false;

        cr_expect_leq(call->parameter_count, TRACE_MOST_PARAMETERS);
        for (size_t i = 0; i < call->parameter_count; i++)
            has_number |= call->parameters[i].type->kind == TRACE_INTEGER;
        field_check(call, call->result, false);
        for (size_t i = 0; i < call->parameter_count; i++)
            field_check(call, &call->parameters[i], has_number);
    }
}

static const char *plainest_value(const struct trace_field *field)
{
    if (field->type->kind == TRACE_POINTER && field->traits == TRACE_OUT)
        return "_";
    if (field->type->kind == TRACE_STRUCT)
        return "{}";
    return field->type->kind <= TRACE_FLOAT ? "0" : "NULL";
}

/* Methods pass through thunks that are generated from the same lists as the schema. */
Test(coverage, every_function_is_read_called_and_recorded)
{
    FILE *file = fopen("all", "w");
    size_t count = 0;

    fputs(HEADING, file);
    for (const struct trace_call *call = trace_schema()->calls;
         call < trace_schema()->calls + trace_schema()->call_count; call++) {
        if (call->library > TRACE_DIRECT3D)
            continue;
        fprintf(file, "%s(", call->name);
        for (size_t i = 0; i < call->parameter_count; i++)
            fprintf(file, "%s%s", i ? ", " : "", plainest_value(&call->parameters[i]));
        fputs(")\n", file);
        count++;
    }
    fclose(file);
    cr_expect_gt(count, 600);
    cr_expect_eq(SHELL("\"$0\" record -o again -- \"$0\" replay \"$1\"", "all"), 0, "%s",
                 file_read("err"));
    const char *comparison =
        "names() { grep -o '[A-Za-z0-9_]*(' \"$1\" | grep '^[cCD]' | grep -v cuemu_; }; "
        "names all >wanted; names \"$1\" | diff wanted -";
    cr_expect_eq(SHELL(comparison, "again"), 0, "%s", file_read("out"));
    cr_expect_eq(cuemu_run("replay again"), 0, "%s", file_read("out"));
}

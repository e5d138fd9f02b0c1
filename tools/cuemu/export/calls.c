#include "export/calls.h"

#include "common/array.h"
#include "common/trace_file.h"
#include "export/code.h"
#include "export/expressions.h"
#include "export/helpers.h"
#include "export/inputs.h"
#include "export/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void line_add(struct trace_text *lines, const char *line)
{
    trace_text_add(lines, line);
    trace_text_add(lines, "\n");
}

static bool expects_success(const struct trace_statement *statement)
{
    const struct trace_value *result = statement->result;

    return result && ((result->form == TRACE_FORM_CONSTANT && result->constant->value == 0) ||
                      (result->form == TRACE_FORM_NUMBER && result->number == 0));
}

static const char *number_check_spell(const struct trace_value *pattern,
                                      const struct trace_type *type, const char *actual)
{
    const char *expected = expression_spell(pattern, type);
    const bool fits = pattern->form == TRACE_FORM_NUMBER
                          ? trace_number_narrow(type, pattern->number) == pattern->number
                      : pattern->form == TRACE_FORM_CONSTANT
                          ? trace_number_narrow(type, (uint64_t)pattern->constant->value) ==
                                (uint64_t)pattern->constant->value
                          : type->size == sizeof(uint64_t);

    if (type_is_pointer(type))
        return code("%s == %s, true", actual, expected);
    return fits ? code("%s, %s", actual, expected)
                : code("%s, (%s)(%s)", actual, type->name, expected);
}

/* The arguments of EXPECT. `type` is the element's if the pattern is text or bytes of an array. */
static const char *check_spell(const struct trace_value *pattern, const struct trace_type *type,
                               const char *actual)
{
    const char *quoted = pattern->form == TRACE_FORM_TEXT || pattern->form == TRACE_FORM_BYTES
                             ? code_from_bytes(pattern->bytes, pattern->size)
                             : NULL;

    if (quoted && trace_type_is_bytes(type))
        return code("memcmp(%s, %s, %zu), 0", actual, quoted, pattern->size);
    if (quoted && (type->kind == TRACE_STRING ? type->target : type)->size > 1)
        return code("wcscmp(%s, L%s), 0", actual, quoted);
    if (quoted)
        return code("%s(%s, %s), true", helper("text_equals"), actual, quoted);
    if (pattern->form == TRACE_FORM_GUID)
        return code("IsEqualGUID(&%s, &%s), true", actual, pattern->guid->name);
    if (pattern->form == TRACE_FORM_REAL)
        return isnan(pattern->real)
                   ? code("!isnan(%s), false", actual)
                   : code("%s == (%s)%s, true", actual, type->name, code_from_value(pattern));
    return number_check_spell(pattern, type, actual);
}

static void output_take(const struct trace_value *pattern, const struct trace_type *type,
                        const char *actual);

static void elements_take(const struct trace_value *pattern, const struct trace_type *element,
                          const char *array, uint64_t count)
{
    size_t index = 0;

    if (pattern->form != TRACE_FORM_LIST)
        output_take(pattern, element, array);
    for (const struct trace_value *item = pattern->first; item && index < count; item = item->next)
        output_take(item, element, code("%s[%zu]", array, index++));
}

static void output_take(const struct trace_value *pattern, const struct trace_type *type,
                        const char *actual)
{
    if (pattern->form == TRACE_FORM_ANY)
        return;
    if (type->kind == TRACE_ARRAY) {
        elements_take(pattern, type->target, actual, type->size / type->target->size);
    } else if (pattern->form == TRACE_FORM_BINDING) {
        const struct variable *variable = variable_for(pattern);
        const bool needs_cast = pattern->type != type;

        line_add(&exporter.after, code("%s = %s%s;", variable->name,
                                       needs_cast ? code("(%s)", variable->type) : "", actual));
    } else if (pattern->form == TRACE_FORM_LIST) {
        for (const struct trace_value *item = pattern->first; item; item = item->next)
            output_take(item, item->member->type, code("%s.%s", actual, item->member->name));
    } else {
        line_add(&exporter.after,
                 code("%s(%s);", helper("EXPECT"), check_spell(pattern, type, actual)));
    }
}

/* A call that fails leaves a name 0 in a replay, where C would keep the old value. */
static bool output_is_direct(const struct trace_value *pointer)
{
    return !pointer->first && pointer->second->form == TRACE_FORM_BINDING &&
           (!variable_for(pointer->second)->is_set || expects_success(exporter.step->statement));
}

static const char *output_spell(const struct trace_value *pointer, const struct trace_field *field,
                                const void *bytes)
{
    const struct trace_type *target = field->type->target;

    if (output_is_direct(pointer))
        return code("&%s", variable_for(pointer->second)->name);

    const char *name = code("out_%u", ++exporter.output_count);
    uint64_t count;
    const char *value = target_spell(pointer, field, bytes, exporter.step->arguments, &count);
    const char *declared = code_declare(target, name);

    if (!pointer->is_array) {
        line_add(&exporter.before, code("%s = %s;", declared, value));
        output_take(pointer->second, target, name);
        return code("&%s", name);
    }
    count = max_u64(count, pointer->second->size);
    if (pointer->first && trace_type_is_bytes(target))
        line_add(&exporter.before,
                 code("%s = %s;", code_declare(target, code("*%s", name)), value));
    else
        line_add(&exporter.before,
                 code("%s%s[%" PRIu64 "] = %s;", target_fits_stack(field, count) ? "" : "static ",
                      declared, count + (target->kind == TRACE_CHARACTER), value));
    elements_take(pointer->second, target, name, count);
    return name;
}

static const char *argument_spell(size_t index)
{
    const struct replay_step *step = exporter.step;
    const struct trace_field *field = &step->statement->call->parameters[index];
    const struct trace_value *value = step->statement->arguments[index];

    if (value->form == TRACE_FORM_POINTER && value->second && value->second->form != TRACE_FORM_ANY)
        return address_convert(output_spell(value, field, step->arguments[index]), field);

    const char *spelled =
        input_spell(value, field, field->type, step->arguments[index], step->arguments);
    return *spelled == '{' ? code("(%s)%s", field->type->name, spelled) : spelled;
}

/* The headers give these names, and those with a suffix, to other symbols or to none. */
static bool needs_prototype(const struct trace_call *call)
{
    static const char renamed[] =
        " cuCtxGetDevice cuCtxSynchronize cuStreamGetCtx cuTexRefSetAddress2D ";

    return call->library <= TRACE_DRIVER &&
           (strchr(call->name, '_') || strstr(renamed, code(" %s ", call->name)));
}

static const char *prototype_name(const struct trace_call *call)
{
    static bool *is_declared;
    static size_t capacity;
    const size_t index = (size_t)(call - trace_schema()->calls);
    const char *name = code("exactly_%s", call->name);
    struct trace_text types = {0};

    if (ARRAY_REACH(is_declared, capacity, index)[index])
        return name;
    is_declared[index] = true;
    for (size_t i = 0; i < call->parameter_count; i++)
        code_list_add(&types, code_from_type(call->parameters[i].type));
    code_write(exporter.prototypes, 0,
               code("%s(%s) __asm__(\"%s\");", code_declare(call->result->type, name),
                    types.length ? code_take(&types) : "void", call->symbol));
    return name;
}

static const char *invocation_spell(const struct trace_statement *statement)
{
    const struct trace_call *call = statement->call;
    const char *function = needs_prototype(call) ? prototype_name(call) : helper(call->name);
    struct trace_text arguments = {0};
    size_t index = 0;

    if (call->library == TRACE_METHOD) {
        const struct trace_value *object = statement->arguments[index++];
        const struct trace_type *type = call->parameters[0].type;
        const char *self = expression_spell(object, type);

        if (object->form == TRACE_FORM_NAME && trace_type_derives(object->type, type))
            self = variable_of(object->name)->name;
        else if (object->form != TRACE_FORM_NAME || object->type->kind != TRACE_OBJECT)
            self = code("(%s)%s", code_from_type(type), self);
        code_list_add(&arguments, self);
        function = code(*self == '(' ? "(%s)->lpVtbl->%s" : "%s->lpVtbl->%s", self,
                        strrchr(call->symbol, ':') + 1);
    }
    for (; index < call->parameter_count; index++)
        code_list_add(&arguments, argument_spell(index));

    const char *spelled = code("%s(%s)", function, code_take(&arguments));
    if (!(call->result->traits & TRACE_POLLED) || !expects_success(statement))
        return spelled;
    return code("%s(%s, %s)", helper("POLL"),
                call->library == TRACE_METHOD ? "S_FALSE" : "cudaErrorNotReady", spelled);
}

/* Only a copy, or the host's own access, is known to be done with a buffer when it returns. */
static void buffer_give_up(struct trace_value *value, void *data UNUSED)
{
    const char *name = exporter.step->statement->call->name;

    if (value->form == TRACE_FORM_NAME && !strstr(name, "Memcpy") && strncmp(name, "host_", 5) != 0)
        variable_of(value->name)->owns_buffer = false;
}

static void name_bind(struct trace_value *value, void *data UNUSED)
{
    if (value->form == TRACE_FORM_BINDING)
        variable_bind(value);
}

static const char *remarks_spell(const struct trace_statement *statement)
{
    struct trace_text ids = {0};

    for (const struct trace_value *id = statement->reports; id; id = id->next)
        code_list_add(&ids, (const char *)id->bytes);
    return code("%s%s%s", ids.length ? code(" /* reports %s */", code_take(&ids)) : "",
                statement->comment ? " " : "",
                statement->comment ? code_from_comment(statement->comment) : "");
}

/* The call's own line. The lines around it are left in the exporter. */
static const char *call_spell(const struct trace_statement *statement)
{
    const struct trace_value *result = statement->result;

    if (exporter.step->outcome != REPLAY_RAN)
        return code("%s(\"%s\");", helper("call_skip"), statement->call->name);

    const char *invocation = invocation_spell(statement), *outputs = code_take(&exporter.after);
    if (!result || result->form == TRACE_FORM_ANY)
        line_add(&exporter.after, code("%s;", invocation));
    else
        output_take(result, statement->call->result->type, invocation);

    const char *line = code_take(&exporter.after);
    trace_text_add(&exporter.after, outputs);
    return code("%.*s", (int)strlen(line) - 1, line);
}

void call_export(const struct replay_step *step)
{
    const struct trace_statement *statement = step->statement;
    const bool names_buffer = statement->result && statement->result->form == TRACE_FORM_BINDING &&
                              strcmp(statement->call->name, "host_alloc") == 0;

    exporter.step = step;
    exporter.output_count = 0;
    statement_visit(statement, buffer_give_up, NULL);
    if (names_buffer && variable_for(statement->result)->owns_buffer)
        fprintf(exporter.calls, "    free(%s);\n", variable_for(statement->result)->name);

    const char *line = call_spell(statement);
    const char *lines = code("%s%s%s\n%s", code_take(&exporter.before), line,
                             remarks_spell(statement), code_take(&exporter.after));
    fputs(exporter.output_count ? "    {\n" : "", exporter.calls);
    code_write(exporter.calls, exporter.output_count ? 8 : 4, lines);
    fputs(exporter.output_count ? "    }\n" : "", exporter.calls);
    statement_visit(statement, name_bind, NULL);
    if (names_buffer)
        variable_for(statement->result)->owns_buffer = true;
}

#include "emit.h"

#include <string.h>

static bool returns(const struct signature *signature, const char *type)
{
    return strcmp(signature->result, type) == 0;
}

static bool name_starts_with_any(const struct signature *signature, const char *const *verbs)
{
    for (; *verbs; verbs++) {
        if (strncmp(signature->name, *verbs, strlen(*verbs)) == 0)
            return true;
    }
    return false;
}

/* Doing nothing is honest only where the caller is told nothing. */
static bool can_be_inert(const struct signature *method)
{
    for (size_t i = 0; i < method->parameter_count; i++) {
        if (method->parameters[i].is_output)
            return false;
    }
    return returns(method, "void") || returns(method, "HRESULT");
}

/* The methods of IUnknown have no slots: the com room implements them for every class. */
static size_t first_slot(const struct interface *interface)
{
    return strcmp(interface->methods[0].name, "QueryInterface") == 0 ? 3 : 0;
}

/* `first` is what stands before the signature's own parameters, or "". */
static void parameters_write(FILE *file, const char *first, const struct signature *signature)
{
    fprintf(file, "(%s", *first || signature->parameter_count ? first : "void");
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const struct parameter *parameter = &signature->parameters[i];

        fprintf(file, "%s%s %s%s", i || *first ? ", " : "", parameter->type, parameter->name,
                parameter->bounds);
    }
    fputc(')', file);
}

static void arguments_write(FILE *file, const char *first, const struct signature *signature)
{
    fprintf(file, "(%s", first);
    for (size_t i = 0; i < signature->parameter_count; i++)
        fprintf(file, "%s%s", i || *first ? ", " : "", signature->parameters[i].name);
    fputc(')', file);
}

/* Ends the line that enters the gate. */
static void addresses_write(FILE *file, const struct signature *signature)
{
    for (size_t i = 0; i < signature->parameter_count; i++)
        fprintf(file, "&%s, ", signature->parameters[i].name);
    fputs("NULL);\n", file);
}

/* A call that is refused at the gate must not leave the caller with a wild pointer. */
static void refusal_write(FILE *file, const struct signature *signature)
{
    static const char *const giving_verbs[] = {"Create", "D3D",  "Direct3D", "Enum",  "Get",
                                               "Lock",   "Open", "Map",      "Query", NULL};

    if (!returns(signature, "HRESULT") || !name_starts_with_any(signature, giving_verbs))
        return;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const char *name = signature->parameters[i].name;

        if (signature->parameters[i].is_pointer_output)
            fprintf(file, "    if (!com_admitted && %s)\n        *%s = NULL;\n", name, name);
    }
}

/* Everything in a thunk after the line that declares `com_admitted`. */
static void body_write(FILE *file, const struct signature *signature, const char *callee_prefix,
                       const char *first_argument)
{
    const bool has_value = !returns(signature, "void") && !returns(signature, "HRESULT");

    if (has_value)
        fprintf(file, "    %s com_value = 0;\n", signature->result);
    fputs("\n    if (com_admitted)\n        ", file);
    if (!returns(signature, "void"))
        fputs(has_value ? "com_value = " : "com_call.result = ", file);
    fprintf(file, "%s%s", callee_prefix, signature->name);
    arguments_write(file, first_argument, signature);
    fputs(";\n", file);
    refusal_write(file, signature);
    if (has_value)
        fputs("    com_leave_with(&com_call, &com_value, sizeof com_value);\n"
              "    return com_value;\n}\n\n",
              file);
    else
        fprintf(file, "    %scom_leave(&com_call);\n}\n\n",
                returns(signature, "HRESULT") ? "return " : "");
}

static void slots_write(FILE *file, const struct interface *interface)
{
    const char *name = interface->lineage[0];
    bool has_inert = false;

    fprintf(file, "struct %s_methods {\n", name);
    for (size_t i = first_slot(interface); i < interface->method_count; i++) {
        const struct signature *method = &interface->methods[i];

        fprintf(file, "    %s (*%s)", method->result, method->name);
        parameters_write(file, "struct com_object *self", method);
        fputs(";\n", file);
    }
    for (size_t i = first_slot(interface); i < interface->method_count; i++) {
        if (!can_be_inert(&interface->methods[i]))
            continue;
        fprintf(file, "%s        bool %s;\n", has_inert ? "" : "    struct {\n",
                interface->methods[i].name);
        has_inert = true;
    }
    fprintf(file, "%s};\nextern const struct com_interface %s_interface;\n\n",
            has_inert ? "    } inert;\n" : "", name);
}

static void method_rows_write(FILE *file, const struct interface *interface)
{
    const char *name = interface->lineage[0];

    fprintf(file, "static const struct com_method %s_rows[] = {\n", name);
    for (size_t i = 0; i < interface->method_count; i++) {
        const struct signature *method = &interface->methods[i];

        fprintf(file, "    {.name = \"%s::%s\"", method->owner, method->name);
        if (returns(method, "HRESULT"))
            fputs(", .is_fallible = true", file);
        if (i >= first_slot(interface)) {
            fprintf(file, ", .has_slot = true, .slot = offsetof(struct %s_methods, %s)", name,
                    method->name);
            if (can_be_inert(method))
                fprintf(file, ", .inert = offsetof(struct %s_methods, inert.%s)", name,
                        method->name);
        }
        fputs("},\n", file);
    }
    fputs("};\n\n", file);
}

static void thunk_write(FILE *file, const struct interface *interface, size_t index)
{
    const struct signature *method = &interface->methods[index];
    const char *name = interface->lineage[0];
    char text[2 * NAME_SIZE];

    fprintf(file, "static %s %s_%s_thunk", method->result, name, method->name);
    snprintf(text, sizeof text, "%s *This", name);
    parameters_write(file, text, method);
    fprintf(file,
            "\n{\n    struct com_call com_call;\n"
            "    const bool com_admitted = COM_ENTER(&com_call, &%s_interface, %zu, This, &This, ",
            name, index);
    addresses_write(file, method);
    snprintf(text, sizeof text, "((const struct %s_methods *)com_call.slots)->", name);
    body_write(file, method, index < first_slot(interface) ? "com_" : text, "com_call.self");
}

static const char *api_from_name(const char *name)
{
    if (strstr(name, "Direct3D"))
        return "D3D9";
    if (strstr(name, "D3D10"))
        return "D3D10";
    return strstr(name, "D3D11") ? "D3D11" : "DXGI";
}

static void description_write(FILE *file, const struct interface *interface)
{
    const char *name = interface->lineage[0];

    fprintf(file, "static const %sVtbl %s_vtable = {\n", name, name);
    for (size_t i = 0; i < interface->method_count; i++) {
        const char *method = interface->methods[i].name;

        fprintf(file, "    .%s = %s_%s_thunk,\n", method, name, method);
    }
    fprintf(file,
            "};\n\nconst struct com_interface %s_interface = {\n    .name = \"%s\",\n"
            "    .api = GRAPHICS_%s,\n"
            "    .vtable = &%s_vtable,\n    .methods = %s_rows,\n    .method_count = %zu,\n"
            "    .iids = (const IID *const[]){",
            name, name, api_from_name(name), name, name, interface->method_count);
    for (size_t i = 0; i < interface->lineage_count; i++)
        fprintf(file, "&IID_%s, ", interface->lineage[i]);
    fputs("NULL},\n    .lineage = (const char *const[]){", file);
    for (size_t i = 0; i < interface->lineage_count; i++)
        fprintf(file, "\"%s\", ", interface->lineage[i]);
    fputs("},\n};\n\n", file);
}

void emit_opening(const struct output *output, const char *room)
{
    static const char notice[] = "/* Written by comgen from the Direct3D headers. Do not edit. */";

    fprintf(output->header, "%s\n#pragma once\n\n#include \"com/com.h\"\n\n", notice);
    fprintf(output->source, "%s\n#include \"generated/%s.h\"\n\n#include \"com/call.h\"\n\n",
            notice, room);
}

void emit_interface(const struct output *output, const struct interface *interface)
{
    slots_write(output->header, interface);
    method_rows_write(output->source, interface);
    for (size_t i = 0; i < interface->method_count; i++)
        thunk_write(output->source, interface, i);
    description_write(output->source, interface);
}

void emit_function(const struct output *output, const struct signature *function)
{
    const char *name = function->name;

    fprintf(output->header, "%s impl_%s", function->result, name);
    parameters_write(output->header, "", function);
    fputs(";\n", output->header);

    fprintf(output->source,
            "COM_FUNCTION(%s_row) = {.name = \"%s\", .is_fallible = %s};\n\nEXPORT %s %s", name,
            name, returns(function, "HRESULT") ? "true" : "false", function->result, name);
    parameters_write(output->source, "", function);
    fprintf(output->source,
            "\n{\n    struct com_call com_call;\n"
            "    const bool com_admitted = COM_ENTER_FUNCTION(&com_call, &%s_row, ",
            name);
    addresses_write(output->source, function);
    body_write(output->source, function, "impl_", "");
}

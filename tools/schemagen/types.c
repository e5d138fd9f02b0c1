#include "types.h"

#include "constants.h"
#include "output.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>

enum { ALIAS_VARIANT = -1 };

static const struct headers *headers;
static struct entry *bases;

static const char *type_define(const struct place *place, struct type *type, struct note note);

static bool is_kind(struct note note, const char *kinds)
{
    return note.kind && patterns_match(kinds, note.kind);
}

void types_start(const struct headers *given)
{
    headers = given;
}

static const char *definition_write(const char *kind, const char *name, const char *size,
                                    const char *more)
{
    return output_rows(TABLE_TYPES, format("{.kind = TRACE_%s, .name = %s, .size = %s%s},\n", kind,
                                           output_text(name), size, more));
}

static const char *plain_define(const char *kind, const char *name, const char *more)
{
    return definition_write(kind, name, format("sizeof(%s)", name), more);
}

static const char *pointer_define(const char *kind, const char *name, const char *target)
{
    return definition_write(kind, name, "sizeof(void *)",
                            target ? format(", .target = %s", target) : "");
}

static bool is_interface(const struct type *type)
{
    return type->shape == SHAPE_STRUCT && type->members && type->members->name &&
           strcmp(type->members->name, "lpVtbl") == 0;
}

struct type *interface_base(const struct type *interface)
{
    static struct interface parsed;
    const char *base = table_find(bases, interface->name, strlen(interface->name));

    if (!base) {
        interface_parse(headers, interface->name, &parsed);
        base = format("%s", parsed.lineage_count > 1 ? parsed.lineage[1] : "");
        table_add(&bases, interface->name, (void *)base);
    }
    return *base ? type_resolve(type_find(base)) : NULL;
}

static const char *interface_define(struct type *interface)
{
    if (!interface->definition) {
        struct type *base = interface_base(interface);

        interface->definition =
            pointer_define("OBJECT", interface->name, base ? interface_define(base) : NULL);
    }
    return interface->definition;
}

/* The fields of one struct so far. Those of its unnamed structs and unions count as its own. */
struct fields {
    const char *holder, *owner, *rows, *selector;
};

static void fields_gather(struct fields *fields, struct type *type, const char *path, int variant)
{
    const struct note note = note_find(fields->owner, "union", NULL);
    int index = 0;

    if (type->shape == SHAPE_UNION && note.select)
        fields->selector = note.select;
    for (struct member *member = type->members; member; member = member->next, index++) {
        const char *name = member->name ? format("%s%s", path, member->name) : path;
        int own = variant;

        if (type->shape == SHAPE_UNION && note.select)
            own = index + 1;
        else if (type->shape == SHAPE_UNION && index > 0)
            own = ALIAS_VARIANT;
        if (!member->type->name &&
            (member->type->shape == SHAPE_STRUCT || member->type->shape == SHAPE_UNION)) {
            fields_gather(fields, member->type, member->name ? format("%s.", name) : path, own);
        } else if (!patterns_match("*reserved*,__*Reserved", name)) {
            const struct place place = {fields->owner,  name, member->type, type->members,
                                        fields->holder, NULL, false};

            fields->rows = format("%s{%s, .offset = offsetof(%s, %s), .variant = %d},\n",
                                  fields->rows, field_describe(&place), fields->holder, name, own);
        }
    }
}

static const char *struct_define(struct type *type)
{
    if (type->definition)
        return type->definition;

    const char *space = strchr(type->name, ' ');
    struct fields fields = {type->name, space ? space + 1 : type->name, "", NULL};
    fields_gather(&fields, type, "", 0);

    const char *rows = output_rows(TABLE_FIELDS, fields.rows);
    type->definition =
        plain_define("STRUCT", type->name,
                     format(", .fields = %s, .field_count = %zu%s", rows, rows_count(fields.rows),
                            fields.selector ? format(", .select = %s", fields.selector) : ""));
    return type->definition;
}

static const char *integer_define(struct type *type, struct note note)
{
    struct type *resolved = type_resolve(type);

    while (!type->name)
        type = type->target;
    if (resolved->shape == SHAPE_ENUM && !note.names) {
        if (!resolved->definition)
            resolved->definition =
                plain_define("INTEGER", resolved->name, group_from_enum(resolved));
        return resolved->definition;
    }
    return plain_define(patterns_match("char,CHAR,WCHAR", type->name) ? "CHARACTER" : "INTEGER",
                        type->name,
                        format("%s%s", resolved->is_unsigned ? "" : ", .is_signed = true",
                               group_from_patterns(note.names)));
}

static const char *handle_define(const char *name)
{
    return plain_define("HANDLE", name, group_from_patterns(note_find("type", name, NULL).names));
}

/* What a note on one of its typedefs makes of a type, or NULL. */
static const char *alias_define(struct type *type, struct note *note)
{
    for (; type->shape == SHAPE_ALIAS; type = type->target) {
        const struct note own = note_find("type", type->name ? type->name : "", NULL);

        if (is_kind(own, "HANDLE"))
            return handle_define(type->name);
        if (own.kind)
            return plain_define(own.kind, type->name, "");
        if (!note->names)
            note->names = own.names;
    }
    return NULL;
}

static bool has_guid_parameter(const struct place *place)
{
    for (const struct member *each = place->siblings; each; each = each->next) {
        if (strcmp(type_spell(each->type), "const GUID *") == 0)
            return true;
    }
    return false;
}

static const char *void_pointer_define(const struct place *place, struct note note, bool is_inner)
{
    if (is_kind(note, "BYTE,PACKED"))
        return pointer_define("POINTER", "void *", plain_define(note.kind, "uint8_t", ""));
    if (is_inner && !note.kind && has_guid_parameter(place))
        return interface_define(type_resolve(type_find("IUnknown")));
    return pointer_define(note.kind ? note.kind : "UNDESCRIBED", "void *", NULL);
}

static const char *any_pointer_define(const struct place *place, struct type *type,
                                      struct note note)
{
    struct type *pointer = type_resolve(type), *target = type_resolve(pointer->target);
    const bool is_inner = pointer != type_resolve(place->type);

    if (is_kind(note, target->shape == SHAPE_POINTER ? "ARGUMENTS,LAUNCH_BUFFER,SLOTS"
                                                     : "OPAQUE,INCLUDER"))
        return pointer_define(note.kind, type_spell(type), NULL);
    if (target->shape == SHAPE_VOID || (is_kind(note, "BYTE") && !is_inner) ||
        (is_kind(note, "ADDRESS") &&
         (target->bits == 8 || (target->is_complete && type_is_const(pointer->target)))))
        return void_pointer_define(place, note, is_inner);
    if (target->shape == SHAPE_FUNCTION)
        return pointer_define("CALLBACK", type_spell(type), NULL);
    if (is_interface(target))
        return interface_define(target);
    if (target->shape == SHAPE_STRUCT && !target->is_complete)
        return handle_define(target->pointer_name ? target->pointer_name
                                                  : format("%s *", target->name));

    const char *element = type_define(place, pointer->target, note);
    const bool is_text =
        type_is_const(pointer->target) && !note.count &&
        patterns_match("const char,const CHAR,const WCHAR", type_spell(pointer->target));
    if (is_text)
        return pointer_define(is_kind(note, "FILE") ? "FILE" : "STRING", type_spell(type), element);
    return pointer_define("POINTER", type_spell(type), element);
}

static const char *array_define(const struct place *place, struct type *array, struct note note)
{
    const char *count = format("(%s)", array->bound);
    struct type *element = array->target;

    for (; element->shape == SHAPE_ARRAY; element = element->target)
        count = format("%s * (%s)", count, element->bound);
    return definition_write("ARRAY", type_spell(element),
                            format("%s * sizeof(%s)", count, type_spell(element)),
                            format(", .target = %s", type_define(place, element, note)));
}

static const char *type_define(const struct place *place, struct type *type, struct note note)
{
    struct type *resolved = type_resolve(type);
    const char *defined = alias_define(type, &note);

    if (defined)
        return defined;
    switch (resolved->shape) {
    case SHAPE_INTEGER:
    case SHAPE_ENUM:
        return is_kind(note, "ADDRESS,BYTE") ? plain_define(note.kind, type_spell(type), "")
                                             : integer_define(type, note);
    case SHAPE_FLOAT:
        return plain_define("FLOAT", resolved->name, "");
    case SHAPE_STRUCT:
    case SHAPE_UNION:
        return struct_define(resolved);
    case SHAPE_ARRAY:
        if (place->holder)
            return array_define(place, resolved, note);
        return pointer_define("POINTER", type_spell(type),
                              type_define(place, resolved->target, note));
    case SHAPE_POINTER:
        return any_pointer_define(place, type, note);
    default:
        return definition_write("VOID", "void", "0", "");
    }
}

static bool expression_mentions(const char *expression, const char *name)
{
    return patterns_match(format("*[!A-Za-z0-9_>]%s[!A-Za-z0-9_]*", name),
                          format(" %s ", expression));
}

/* A function that works `expression` out from the call's arguments, or the struct's fields. */
static const char *count_define(const struct place *place, const char *expression)
{
    const char *locals = "";
    size_t index = 0;

    for (const struct member *each = place->siblings; each; each = each->next, index++) {
        const char *type = type_spell(each->type), *name = format("argument%zu", index);

        if (each->name && expression_mentions(expression, each->name))
            name = each->name;
        else if (!expression_mentions(expression, name))
            continue;
        locals =
            format("%s    %s %s = %s;\n", locals, type, name,
                   place->holder ? format("((const %s *)all)->%s", place->holder, each->name)
                                 : format("*(%s const *)((void *const *)all)[%zu]", type, index));
    }
    return output_function("uint64_t",
                           format("(const void *all UNUSED)\n{\n%s    return NOT_NEGATIVE(%s);\n}",
                                  locals, expression));
}

static const char *direction_describe(const struct place *place, struct note note)
{
    const struct type *type = type_resolve(place->type);

    if (note.direction && strcmp(note.direction, "inout") == 0)
        return "TRACE_IN | TRACE_OUT";
    if (note.direction)
        return strcmp(note.direction, "in") == 0 ? "TRACE_IN" : "TRACE_OUT";
    if (place->is_result)
        return "TRACE_OUT";
    return !place->holder && type->target && !type_is_const(type->target) ? "TRACE_OUT"
                                                                          : "TRACE_IN";
}

const char *field_describe(const struct place *place)
{
    struct note note = note_find(place->owner, place->name, place->alias);
    const struct type *resolved = type_resolve(place->type);

    if (resolved->shape == SHAPE_ARRAY && !place->holder)
        note.count = resolved->bound;

    const char *type = type_define(place, place->type, note);
    const char *text = format(".name = %s, .type = %s, .traits = %s%s%s", output_text(place->name),
                              type, direction_describe(place, note), note.traits ? " | " : "",
                              note.traits ? note.traits : "");
    if (note.count)
        text = format("%s, .count = %s", text, count_define(place, note.count));
    if (note.length)
        text = format("%s, .length = %s", text,
                      output_rows(TABLE_FUNCTIONS, format("(trace_function)%s,\n", note.length)));
    return text;
}

static int member_compare(const void *a, const void *b)
{
    return strcmp(((const struct member *)a)->name, ((const struct member *)b)->name);
}

void guids_write(const struct member *guids)
{
    size_t count = 0;

    for (const struct member *guid = guids; guid; guid = guid->next)
        count++;

    struct member *sorted = allocate((count + 1) * sizeof *sorted), *end = sorted;
    for (const struct member *guid = guids; guid; guid = guid->next)
        *end++ = *guid;
    qsort(sorted, count, sizeof *sorted, member_compare);
    for (const struct member *guid = sorted; guid < end; guid++) {
        struct type *named = strncmp(guid->name, "IID_", 4) ? NULL : type_find(guid->name + 4);
        const char *interface = named && is_interface(type_resolve(named))
                                    ? interface_define(type_resolve(named))
                                    : "NULL";

        output_rows(TABLE_GUIDS,
                    format("{%s, %s, %s},\n", output_text(guid->name), guid->text, interface));
    }
}

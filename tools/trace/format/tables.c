#include "format/tables.h"

static const struct trace_tables *const tables = &trace_tables;

static const void *link_follow(const void *link, const void *rows, size_t row_size)
{
    return link ? (const char *)rows + ((uintptr_t)link - 1) * row_size : NULL;
}

static trace_function function_follow(uintptr_t link)
{
    return link ? tables->functions.rows[link - 1] : NULL;
}

#define FOLLOW(link, table) ((link) = link_follow(link, tables->table.rows, sizeof *(link)))
#define FOLLOW_TEXT(link) ((link) = link_follow(link, tables->texts, 1))
#define FOLLOW_FUNCTION(link) ((link) = (__typeof__(link))function_follow((uintptr_t)(link)))

void trace_tables_link(void)
{
    for (size_t i = 0; i < tables->groups.count; i++)
        FOLLOW_TEXT(tables->groups.rows[i].name);
    for (size_t i = 0; i < tables->constants.count; i++)
        FOLLOW_TEXT(tables->constants.rows[i].name);
    for (size_t i = 0; i < tables->types.count; i++) {
        struct trace_type *type = &tables->types.rows[i];

        FOLLOW_TEXT(type->name);
        FOLLOW(type->target, types);
        FOLLOW(type->fields, fields);
        FOLLOW(type->constants, groups);
    }
    for (size_t i = 0; i < tables->fields.count; i++) {
        struct trace_field *field = &tables->fields.rows[i];

        FOLLOW_TEXT(field->name);
        FOLLOW(field->type, types);
        FOLLOW_FUNCTION(field->count);
        FOLLOW_FUNCTION(field->length);
    }
    for (size_t i = 0; i < tables->calls.count; i++) {
        struct trace_call *call = &tables->calls.rows[i];

        FOLLOW_TEXT(call->name);
        FOLLOW_TEXT(call->symbol);
        FOLLOW(call->result, fields);
        FOLLOW(call->parameters, fields);
        FOLLOW_FUNCTION(call->invoke);
    }
    for (size_t i = 0; i < tables->guids.count; i++) {
        FOLLOW_TEXT(tables->guids.rows[i].name);
        FOLLOW(tables->guids.rows[i].object_type, types);
    }
}

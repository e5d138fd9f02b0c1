#include "format/schema.h"

#include "format/tables.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct trace_schema linked;

static void schema_link(void)
{
    const struct trace_tables *tables = &trace_tables;

    trace_tables_link();
    linked =
        (struct trace_schema){tables->calls.rows,  tables->constants.rows,  tables->guids.rows,
                              tables->calls.count, tables->constants.count, tables->guids.count};
}

const struct trace_schema *trace_schema(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, schema_link);
    return &linked;
}

/* Each row of a sorted table starts with its name. */
static int name_compare(const void *name, const void *row)
{
    return strcmp(name, *(const char *const *)row);
}

const struct trace_call *trace_call_find(const char *name)
{
    const struct trace_schema *schema = trace_schema();

    return bsearch(name, schema->calls, schema->call_count, sizeof *schema->calls, name_compare);
}

const struct trace_constant *trace_constant_find(const char *name)
{
    const struct trace_schema *schema = trace_schema();

    return bsearch(name, schema->constants, schema->constant_count, sizeof *schema->constants,
                   name_compare);
}

const struct trace_guid *trace_guid_from_name(const char *name)
{
    const struct trace_schema *schema = trace_schema();

    return bsearch(name, schema->guids, schema->guid_count, sizeof *schema->guids, name_compare);
}

const struct trace_guid *trace_guid_from_value(const void *value)
{
    const struct trace_schema *schema = trace_schema();

    for (size_t i = 0; i < schema->guid_count; i++) {
        if (memcmp(&schema->guids[i].value, value, sizeof schema->guids[i].value) == 0)
            return &schema->guids[i];
    }
    return NULL;
}

const struct trace_type *trace_interface_find(const char *name)
{
    char id[128] = "IID_";
    const struct trace_guid *guid =
        trace_guid_from_name(strncat(id, name, sizeof id - sizeof "IID_"));

    return guid ? guid->object_type : NULL;
}

bool trace_type_is_guid(const struct trace_type *type)
{
    return type->kind == TRACE_STRUCT && strcmp(type->name, "GUID") == 0;
}

bool trace_type_is_bytes(const struct trace_type *type)
{
    return type->kind == TRACE_BYTE || type->kind == TRACE_PACKED;
}

bool trace_type_derives(const struct trace_type *type, const struct trace_type *base)
{
    while (type && type != base)
        type = type->target;
    return type != NULL;
}

bool trace_type_accepts(const struct trace_type *wanted, const struct trace_type *given)
{
    switch (wanted->kind) {
    case TRACE_OBJECT:
        return given->kind == TRACE_OBJECT &&
               (trace_type_derives(given, wanted) || trace_type_derives(wanted, given));
    case TRACE_HANDLE:
        return given == wanted;
    case TRACE_ADDRESS:
        return given->kind == TRACE_ADDRESS || given->kind == TRACE_CONTENT;
    default:
        return given->kind == TRACE_INTEGER;
    }
}

bool trace_field_is_array(const struct trace_field *field)
{
    return field->count || field->length;
}

uint64_t trace_field_count(const struct trace_field *field, const void *all)
{
    /* Callers add one to it, and multiply it by a size. */
    return field->count ? min_u64(field->count(all), 2 * TRACE_LARGEST_ARRAY) : 1;
}

bool trace_field_is_live(const struct trace_type *holder, const struct trace_field *field,
                         const void *bytes)
{
    int last = 1;

    if (field->variant <= 0)
        return field->variant == 0;
    for (size_t i = 0; i < holder->field_count; i++)
        last = holder->fields[i].variant > last ? holder->fields[i].variant : last;

    /* The selector is the last enum before the union. */
    const struct trace_field *selector = field;
    while (selector->variant != 0 || selector->type->constant_count == 0)
        selector--;
    const uint64_t value =
        trace_number_load(selector->type, (const char *)bytes + selector->offset);
    return (uint64_t)field->variant ==
           min_u64(value - (uint64_t)holder->select + 1, (uint64_t)last);
}

bool trace_call_succeeded(const struct trace_call *call, const void *result)
{
    const struct trace_type *type = call->result->type;

    if (type->kind != TRACE_INTEGER)
        return true;

    const uint64_t code = trace_number_load(type, result);
    if (call->library == TRACE_RUNTIME || call->library == TRACE_DRIVER)
        return code == 0;
    if (call->library == TRACE_CONTROL)
        return type->size > sizeof(bool) || code != 0;
    return !type->is_signed || (int64_t)code >= 0;
}

uint64_t trace_number_narrow(const struct trace_type *type, uint64_t number)
{
    const unsigned spare = type->size < 8 ? 64 - 8 * (unsigned)type->size : 0;

    return type->is_signed ? (uint64_t)((int64_t)(number << spare) >> spare)
                           : number << spare >> spare;
}

/* Every machine that CUDA runs on is little-endian. Fixed sizes keep these two inline. */
uint64_t trace_number_load(const struct trace_type *type, const void *bytes)
{
    uint64_t number = 0;

    if (type->size == 8)
        memcpy(&number, bytes, 8);
    else if (type->size == 4)
        memcpy(&number, bytes, 4);
    else
        memcpy(&number, bytes, min_u64(type->size, 2));
    return trace_number_narrow(type, number);
}

void trace_number_store(const struct trace_type *type, void *bytes, uint64_t number)
{
    if (type->size == 8)
        memcpy(bytes, &number, 8);
    else if (type->size == 4)
        memcpy(bytes, &number, 4);
    else
        memcpy(bytes, &number, min_u64(type->size, 2));
}

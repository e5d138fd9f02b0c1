/*
 * One description of every call, method, struct and constant that a trace can hold. schemagen
 * writes it at build time from the call tables, the headers and notes.txt.
 */
#pragma once

#include "format/description.h"

enum { TRACE_MOST_PARAMETERS = 16 };

/* The bytes of an array, most of which a call that refuses its count never touches. */
#define TRACE_LARGEST_ARRAY (UINT64_C(1) << 38)

/* Each table is sorted by name. */
struct trace_schema {
    const struct trace_call *calls;
    const struct trace_constant *constants;
    const struct trace_guid *guids;
    size_t call_count, constant_count, guid_count;
};

const struct trace_schema *trace_schema(void) __attribute__((returns_nonnull));

/* These give NULL when there is none. */
const struct trace_call *trace_call_find(const char *name);
const struct trace_constant *trace_constant_find(const char *name);
const struct trace_guid *trace_guid_from_name(const char *name);
const struct trace_guid *trace_guid_from_value(const void *value);
const struct trace_type *trace_interface_find(const char *name);

bool trace_type_is_guid(const struct trace_type *type);
bool trace_type_is_bytes(const struct trace_type *type);
/* Whether `type` is the interface `base`, or derives from it. */
bool trace_type_derives(const struct trace_type *type, const struct trace_type *base);
/* Whether a name of type `given` may stand for a `wanted` with no cast. */
bool trace_type_accepts(const struct trace_type *wanted, const struct trace_type *given);

/* Whether the field points at an array, rather than at one value. */
bool trace_field_is_array(const struct trace_field *field);
/* The array's length by its `count`, or 1. */
uint64_t trace_field_count(const struct trace_field *field, const void *all);
/* Whether the field is in use in the struct at `bytes`. */
bool trace_field_is_live(const struct trace_type *holder, const struct trace_field *field,
                         const void *bytes);

/* Whether a result is other than a failure code. */
bool trace_call_succeeded(const struct trace_call *call, const void *result);

/* A number, handle or pointer of that type. */
uint64_t trace_number_load(const struct trace_type *type, const void *bytes);
void trace_number_store(const struct trace_type *type, void *bytes, uint64_t number);
/* What `number` becomes on its way through that type. */
uint64_t trace_number_narrow(const struct trace_type *type, uint64_t number);

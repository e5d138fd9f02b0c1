#include "record/outputs.h"

#include "record/emit.h"
#include "record/locks.h"
#include "record/peek.h"
#include "record/pointers.h"
#include "record/shared.h"
#include "record/windows.h"

static struct trace_value *address_output(struct recorded_call *call, const struct trace_type *type,
                                          uint64_t address)
{
    static const char *const stems[] = {
        [REGION_DEVICE] = "memory", [REGION_VARIABLE] = "variable", [REGION_WINDOW] = "mapped",
        [REGION_PINNED] = "pinned", [REGION_REGISTERED] = "pinned", [REGION_MANAGED] = "managed"};
    const struct region *region = region_near(address);
    struct entry *entry = entry_find(address);
    struct layout *layout;

    if (call->lock)
        return lock_bind(call->lock, type);
    call->is_layout_new = true;
    call->layout = NULL;
    if (!region || !region_is_linear(region))
        return entry && entry->owner.kind == OWNER_LASTING ? value_from_name(&entry->name) : NULL;

    /* Another map may give another address, even where this run gave the same. */
    struct trace_value *known = address_spell(address, &layout);
    if (address != region->address || (known && !region->is_borrowed)) {
        call->layout = known ? layout : NULL;
        call->is_layout_new = false;
        return known;
    }
    if (!known)
        entry = entry_create(address, owner_from_region(region), stems[region->kind], type);
    if (region_is_on_host(region))
        shared_add(entry, region->size, false);
    entry->name.type = type;
    call->layout = layout_of_region(region);
    return binding_from_name(&entry->name);
}

static struct trace_value *handle_output(const struct trace_type *type, uint64_t key)
{
    const struct region *region = region_near(key);
    struct entry *entry = window_introduce(key, type);

    if (!entry)
        entry = entry_find(key);
    if (entry && region && entry->owner.id != region->id)
        entry = NULL;
    if (entry && entry->name.type == type && !(region && region->is_borrowed))
        return value_from_name(&entry->name);
    if (!entry)
        entry = entry_create(key, region ? owner_from_region(region) : (struct owner){.key = key},
                             stem_from_type(type), type);
    entry->name.type = type;
    handle_follow(entry);
    return binding_from_name(&entry->name);
}

static struct trace_value *object_output(struct recorded_call *call, const struct trace_type *type,
                                         uint64_t key)
{
    const struct owner owner = owner_from_object(HANDLE_POINTER(key));
    const struct entry *entry = entry_find(key);

    if (!owner.id)
        return NULL;
    if (entry && entry->owner.kind == OWNER_OBJECT && entry->owner.id == owner.id)
        return value_from_name(&entry->name);
    if (!type->target && call->object_type)
        type = call->object_type;
    return binding_from_name(&entry_create(key, owner, stem_from_type(type), type)->name);
}

static struct trace_value *integer_output(struct recorded_call *call,
                                          const struct trace_field *field,
                                          const struct trace_type *type, uint64_t number)
{
    struct layout *layout = call->layout;

    if (!layout || !(field->traits & (TRACE_PITCH | TRACE_EXTENT)))
        return NULL;
    if (!call->is_layout_new)
        return value_of_form(TRACE_FORM_ANY);
    if (field->traits & TRACE_EXTENT)
        return measure_bind(&layout->size, type, number);
    return measure_bind(field->traits & TRACE_SLICE ? &layout->slice : &layout->pitch, type,
                        number);
}

struct trace_value *output_capture(struct recorded_call *call, const struct trace_field *field,
                                   const struct trace_type *type, const uint8_t *bytes)
{
    const uint64_t number = trace_number_load(type, bytes);
    const bool is_unchanged =
        call->to_before && memcmp(bytes, bytes + call->to_before, type->size) == 0;
    const bool is_named = type->kind >= TRACE_HANDLE && type->kind <= TRACE_ADDRESS;

    /* What a call may have left alone says nothing, but an object in an array can be checked. */
    if (is_unchanged && !(call->has_succeeded && type->kind == TRACE_OBJECT && !number))
        return value_of_form(TRACE_FORM_ANY);
    if (!call->has_succeeded && !(field->traits & TRACE_IN) && type->kind != TRACE_OBJECT)
        return value_of_form(TRACE_FORM_ANY);
    if (!number || (!is_named && type->kind != TRACE_INTEGER))
        return NULL;
    if (type->kind == TRACE_INTEGER)
        return integer_output(call, field, type, number);
    if (type->kind == TRACE_ADDRESS)
        return address_output(call, type, number);
    return type->kind == TRACE_HANDLE ? handle_output(type, number)
                                      : object_output(call, type, number);
}

struct trace_value *target_output(struct recorded_call *call, size_t index)
{
    const struct trace_field *field = &call->call->parameters[index];
    const struct trace_type *target = field->type->target;
    const struct snapshot *before = &call->before[index];
    size_t size = before->count * target->size;
    const uint8_t *bytes = memory_peek(&recorder.arena, *(void **)call->arguments[index], &size);
    const bool is_array = trace_field_is_array(field);

    for (size_t later = index + 1; later < call->call->parameter_count; later++) {
        if (call->before[later].bytes &&
            *(void **)call->arguments[later] == *(void **)call->arguments[index])
            size = 0;
    }
    if (size == 0 || ((!call->has_succeeded || field->traits & TRACE_IN) &&
                      memcmp(bytes, before->bytes, size) == 0))
        return value_of_form(TRACE_FORM_ANY);
    call->to_before = is_array || !call->has_succeeded || field->traits & TRACE_IN
                          ? (ptrdiff_t)((uintptr_t)before->bytes - (uintptr_t)bytes)
                          : 0;
    return is_array ? trace_capture_array(&call->capture, field, target, bytes, before->count)
                    : trace_capture_value(&call->capture, field, target, bytes, NULL);
}

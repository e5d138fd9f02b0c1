#include "d3d1x/binding_rules.h"

#include "d3d1x/query.h"
#include "d3d1x/resource_faces.h"
#include "d3d1x/shader.h"
#include "d3d1x/state.h"
#include "d3d1x/view.h"

enum { MOST_SLOTS = D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT, UNORDERED_SLOTS = 64 };

struct bank_rule {
    const struct com_class *class;
    UINT slot_count;
    UINT bind; /* what a buffer needs; a view was checked when it was made */
};

static struct bank_rule bank_rule(enum bank bank)
{
    static const struct bank_rule rules[] = {
        [BANK_TARGETS] = {&target_view_class, D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT, 0},
        [BANK_DEPTH] = {&depth_view_class, 1, 0},
        [BANK_PIXEL_UNORDERED] = {&unordered_view_class, UNORDERED_SLOTS, 0},
        [BANK_COMPUTE_UNORDERED] = {&unordered_view_class, UNORDERED_SLOTS, 0},
        [BANK_STREAM_OUTPUT] = {&buffer_class, D3D11_SO_BUFFER_SLOT_COUNT,
                                D3D11_BIND_STREAM_OUTPUT},
        [BANK_LAYOUT] = {&input_layout_class, 1, 0},
        [BANK_VERTICES] = {&buffer_class, D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT,
                           D3D11_BIND_VERTEX_BUFFER},
        [BANK_INDICES] = {&buffer_class, 1, D3D11_BIND_INDEX_BUFFER},
        [BANK_RASTERIZER] = {&rasterizer_class, 1, 0},
        [BANK_BLEND] = {&blend_class, 1, 0},
        [BANK_DEPTH_STATE] = {&depth_state_class, 1, 0},
        [BANK_PREDICATE] = {&predicate_class, 1, 0},
    };

    if (bank >= BANK_SAMPLERS)
        return (struct bank_rule){&sampler_class, D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT, 0};
    if (bank >= BANK_VIEWS)
        return (struct bank_rule){&shader_view_class, MOST_SLOTS, 0};
    if (bank >= BANK_CONSTANTS)
        return (struct bank_rule){&buffer_class, D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT,
                                  D3D11_BIND_CONSTANT_BUFFER};
    return bank >= BANK_SHADER ? (struct bank_rule){shader_classes[bank - BANK_SHADER], 1, 0}
                               : rules[bank];
}

UINT bank_slot_count(enum bank bank)
{
    return bank_rule(bank).slot_count;
}

static const struct view *binding_view(const struct binding *binding)
{
    return binding->object && com_is(binding->object, &view_class)
               ? (const struct view *)binding->object
               : NULL;
}

struct resource1x *binding_resource(const struct binding *binding)
{
    if (binding_view(binding))
        return binding_view(binding)->resource;
    return binding->object && binding->object->class == &buffer_class
               ? resource1x_from(binding->object)
               : NULL;
}

/* A read-only depth view may stay bound while shaders read its texture. */
static bool bindings_clash(const struct binding *output, const struct binding *other)
{
    const struct view *a = binding_view(output), *b = binding_view(other);

    if (!output->object || binding_resource(output) != binding_resource(other))
        return false;
    if (!a || !b)
        return true;
    return views_overlap(a, b) &&
           !(a->kind == VIEW_DEPTH && a->range.flags & D3D11_DSV_READ_ONLY_DEPTH);
}

static void output_evict_others(struct pipeline *pipeline, enum bank own,
                                const struct binding *output)
{
    for (enum bank bank = 0; bank < BANK_SAMPLERS; bank++) {
        const struct slots *slots = &pipeline->banks[bank];

        for (UINT i = 0; bank != own && i < slots->used; i++) {
            if (bindings_clash(output, &slots->at[i]))
                binding_clear(&slots->at[i]);
        }
    }
}

static enum status input_check_free(const struct pipeline *pipeline, const struct binding *input)
{
    for (enum bank bank = 0; bank < BANK_OUTPUT_COUNT; bank++) {
        for (UINT i = 0; i < pipeline->banks[bank].used; i++)
            REQUIRE(!bindings_clash(&pipeline->banks[bank].at[i], input),
                    "%s is still bound as an output, so its input slot is left empty",
                    NAMED(binding_resource(input)));
    }
    return STATUS_OK;
}

static enum status binding_admit(struct pipeline *pipeline, enum bank bank,
                                 const struct binding *binding)
{
    const struct resource1x *resource = binding_resource(binding);

    if (!resource)
        return STATUS_OK;
    if (bank_rule(bank).bind)
        TRY(resource1x_check_bind(resource, bank_rule(bank).bind));
    if (bank >= BANK_OUTPUT_COUNT)
        return resource->traits.bind & BIND_OUTPUTS ? input_check_free(pipeline, binding)
                                                    : STATUS_OK;
    output_evict_others(pipeline, bank, binding);
    return STATUS_OK;
}

static enum status slots_extend(struct slots *slots, UINT count)
{
    if (count <= slots->used)
        return STATUS_OK;

    struct binding *grown = realloc(slots->at, count * sizeof *grown);
    if (!grown)
        return fail_no_memory();
    memset(grown + slots->used, 0, (count - slots->used) * sizeof *grown);
    *slots = (struct slots){count, grown};
    return STATUS_OK;
}

static enum status request_resolve(const struct device *device, const struct slot_request *request,
                                   struct binding *wanted, UINT *slots_needed)
{
    const struct bank_rule rule = bank_rule(request->bank);

    REQUIRE(range_fits(request->first, request->count, rule.slot_count),
            "%u slots from slot %u are asked for, but there are %u", request->count, request->first,
            rule.slot_count);
    for (UINT i = 0; i < request->count; i++) {
        wanted[i] = (struct binding){NULL, request->offsets ? request->offsets[i] : 0,
                                     request->extents ? request->extents[i] : 0};
        if (request->pointers && request->pointers[i])
            TRY(child_find(device, request->pointers[i], rule.class, "the object to bind",
                           &wanted[i].object));
        if (wanted[i].object || wanted[i].offset || wanted[i].extent)
            *slots_needed = request->first + i + 1;
    }
    return STATUS_OK;
}

enum status pipeline_bind(struct device *device, const struct slot_request *request)
{
    struct slots *slots = &device->pipeline.banks[request->bank];
    struct binding wanted[MOST_SLOTS];
    UINT slots_needed = 0;

    TRY(request_resolve(device, request, wanted, &slots_needed));
    TRY(slots_extend(slots, slots_needed));
    /* An object that only its old slot keeps alive must survive until it is in the new one. */
    for (UINT i = 0; i < request->count; i++)
        com_hold(wanted[i].object);
    for (UINT slot = 0; slot < slots->used; slot++) {
        const UINT i = slot - request->first;
        struct com_object *previous = slots->at[slot].object;

        if (i >= request->count && !request->clears_the_rest)
            continue;
        slots->at[slot] = i < request->count ? wanted[i] : (struct binding){0};
        com_drop(previous);
        if (!conclude(binding_admit(&device->pipeline, request->bank, &slots->at[slot])))
            binding_clear(&slots->at[slot]);
    }
    return STATUS_OK;
}

void pipeline_unbind_resource(struct pipeline *pipeline, enum bank bank_count,
                              const struct resource1x *resource)
{
    for (const struct slots *slots = pipeline->banks; slots < pipeline->banks + bank_count;
         slots++) {
        for (UINT i = 0; i < slots->used; i++) {
            if (binding_resource(&slots->at[i]) == resource)
                binding_clear(&slots->at[i]);
        }
    }
}

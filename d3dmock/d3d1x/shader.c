#include "d3d1x/shader.h"

#include "d3d1x/support.h"

#include <strings.h>

enum { MOST_ELEMENTS = 32 };

#define FACE_TABLE(interface) \
    static const struct interface##_methods interface##_slots = {CHILD_SLOTS}
#define FACE(interface) COM_FACE(interface, &interface##_slots)
#define SHADER_CLASS(text, ...)                                                   \
    {                                                                             \
        .name = text, .size = sizeof(struct com_object), .faces = { __VA_ARGS__ } \
    }

FACE_TABLE(ID3D11VertexShader);
FACE_TABLE(ID3D10VertexShader);
FACE_TABLE(ID3D11HullShader);
FACE_TABLE(ID3D11DomainShader);
FACE_TABLE(ID3D11GeometryShader);
FACE_TABLE(ID3D10GeometryShader);
FACE_TABLE(ID3D11PixelShader);
FACE_TABLE(ID3D10PixelShader);
FACE_TABLE(ID3D11ComputeShader);
FACE_TABLE(ID3D11InputLayout);
FACE_TABLE(ID3D10InputLayout);

COM_STATIC_CLASS(vertex_shader_class) = SHADER_CLASS("vertex shader", FACE(ID3D11VertexShader),
                                                     FACE(ID3D10VertexShader));
COM_STATIC_CLASS(hull_shader_class) = SHADER_CLASS("hull shader", FACE(ID3D11HullShader));
COM_STATIC_CLASS(domain_shader_class) = SHADER_CLASS("domain shader", FACE(ID3D11DomainShader));
COM_STATIC_CLASS(geometry_shader_class) = SHADER_CLASS("geometry shader",
                                                       FACE(ID3D11GeometryShader),
                                                       FACE(ID3D10GeometryShader));
COM_STATIC_CLASS(pixel_shader_class) = SHADER_CLASS("pixel shader", FACE(ID3D11PixelShader),
                                                    FACE(ID3D10PixelShader));
COM_STATIC_CLASS(compute_shader_class) = SHADER_CLASS("compute shader", FACE(ID3D11ComputeShader));

COM_CLASS(input_layout_class) = {
    .name = "vertex input layout",
    .size = sizeof(struct input_layout),
    .faces = {FACE(ID3D11InputLayout), FACE(ID3D10InputLayout)},
};

const struct com_class *const shader_classes[STAGE_COUNT] = {
    [STAGE_VS] = &vertex_shader_class, [STAGE_HS] = &hull_shader_class,
    [STAGE_DS] = &domain_shader_class, [STAGE_GS] = &geometry_shader_class,
    [STAGE_PS] = &pixel_shader_class,  [STAGE_CS] = &compute_shader_class,
};

static enum status coded_child_create(struct com_object *self, const struct com_class *class,
                                      const void *code, SIZE_T size, object_out output,
                                      struct com_object **created)
{
    TRY(creation_begin(self, output));
    REQUIRE(code && size > 0, "the shader's bytecode is NULL or empty");
    *created = child_create(class, device_of(self));
    return *created ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

static enum status stage_check(const struct device *device, enum stage stage,
                               const ID3D11ClassLinkage *linkage)
{
    REQUIRE(!linkage, "%p is not a class linkage", (const void *)linkage);
    REQUIRE((stage != STAGE_HS && stage != STAGE_DS) || device->level >= D3D_FEATURE_LEVEL_11_0,
            "tessellation needs feature level 11.0");
    REQUIRE(stage == STAGE_VS || stage == STAGE_PS || device->level >= D3D_FEATURE_LEVEL_10_0,
            "a %s needs feature level 10.0", shader_classes[stage]->name);
    return STATUS_OK;
}

HRESULT shader_create(struct com_object *self, enum stage stage, const void *code, SIZE_T size,
                      const ID3D11ClassLinkage *linkage, object_out output)
{
    struct com_object *shader = NULL;
    enum status status =
        coded_child_create(self, shader_classes[stage], code, size, output, &shader);

    if (status == STATUS_OK)
        status = stage_check(device_of(self), stage, linkage);
    return creation_end(self, status, shader, output);
}

/* `next` is where the element before it in the same slot ends. */
static enum status element_place(const struct device *device,
                                 const D3D11_INPUT_ELEMENT_DESC *element, struct slot_use *slot,
                                 UINT *next)
{
    const bool is_per_instance = element->InputSlotClass == D3D11_INPUT_PER_INSTANCE_DATA;
    const struct format *format;

    TRY(format_find(element->Format, &format));
    REQUIRE(format_support(device, format) & D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER,
            "%s is not a format for vertices", format->name);
    REQUIRE(is_per_instance || element->InstanceDataStepRate == 0,
            "per-vertex data cannot have a step rate");
    REQUIRE(!slot->end || slot->is_per_instance == is_per_instance,
            "slot %u mixes per-vertex and per-instance data", element->InputSlot);

    const UINT alignment = (UINT)min_u64(format->block_bytes, 4);
    const UINT offset = element->AlignedByteOffset == D3D11_APPEND_ALIGNED_ELEMENT
                            ? (UINT)round_up(*next, alignment)
                            : element->AlignedByteOffset;
    REQUIRE(offset % alignment == 0 && range_fits(offset, format->block_bytes,
                                                  D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES),
            "the offset %u is misaligned, or past the largest vertex", offset);
    *next = offset + format->block_bytes;
    slot->begin = slot->end && slot->begin < offset ? slot->begin : offset;
    slot->end = (UINT)max_u64(slot->end, *next);
    slot->is_per_instance = is_per_instance;
    slot->step_rate = element->InstanceDataStepRate;
    return STATUS_OK;
}

static enum status layout_fill(struct input_layout *layout,
                               const D3D11_INPUT_ELEMENT_DESC *elements, UINT count)
{
    UINT next[ARRAY_SIZE(layout->slots)] = {0};

    REQUIRE(elements, "the array of elements is NULL");
    REQUIRE(count <= MOST_ELEMENTS, "there are %u elements, but the most is %d", count,
            MOST_ELEMENTS);
    for (const D3D11_INPUT_ELEMENT_DESC *element = elements; element < elements + count;
         element++) {
        const UINT slot = element->InputSlot;

        REQUIRE(element->SemanticName, "element %td has no semantic", element - elements);
        REQUIRE(slot < ARRAY_SIZE(next), "there is no input slot %u", slot);
        for (const D3D11_INPUT_ELEMENT_DESC *other = elements; other < element; other++)
            REQUIRE(other->SemanticIndex != element->SemanticIndex ||
                        strcasecmp(other->SemanticName, element->SemanticName) != 0,
                    "%s%u is declared twice", element->SemanticName, element->SemanticIndex);
        if (element_place(device_of(&layout->object), element, &layout->slots[slot], &next[slot]))
            return fail(STATUS_INVALID_VALUE, "%s%u: %s", element->SemanticName,
                        element->SemanticIndex, reason_get());
    }
    return STATUS_OK;
}

HRESULT device_CreateInputLayout(struct com_object *self, input_elements_in elements, UINT count,
                                 const void *code, SIZE_T size, object_out output)
{
    struct com_object *layout = NULL;
    enum status status = coded_child_create(self, &input_layout_class, code, size, output, &layout);

    if (status == STATUS_OK)
        status = layout_fill((struct input_layout *)layout, elements.v11, count);
    return creation_end(self, status, layout, output);
}

#include "gpu/heap.h"

#include "gpu/context.h"
#include "gpu/memory.h"

struct heap {
    struct gpu_object object;
    struct region *region;
    struct ptx_heap *allocator;
};

static void heap_destroy(struct gpu_object *object)
{
    struct heap *heap = (struct heap *)object;

    context_disown(object);
    if (heap->region)
        memory_destroy_variable(heap->region);
    ptx_heap_free(heap->allocator);
    object_bury(object);
}

static enum status heap_create(struct context *context)
{
    static const struct gpu_class class = {
        .noun = "device heap", .kind = HANDLE_HEAP, .destroy = heap_destroy};
    const size_t size = context->limits[LIMIT_MALLOC_HEAP_SIZE];
    struct heap *heap = object_create(sizeof *heap, &class, context);

    if (!heap)
        return STATUS_OUT_OF_MEMORY;
    context_adopt(&heap->object);

    enum status status =
        memory_create_variable(REGION_VARIABLE, "malloc heap", size, &heap->region);

    if (status == STATUS_OK)
        status = ptx_heap_create(heap->region->address, size, &heap->allocator);
    if (status == STATUS_OK)
        context->heap = heap->allocator;
    else
        heap_destroy(&heap->object);
    return status;
}

enum status heap_find(bool is_needed, struct ptx_heap **found)
{
    struct context *context = context_current();

    if (is_needed && !context->heap)
        TRY(heap_create(context));
    *found = context->heap;
    return STATUS_OK;
}

#include "d3d1x/work.h"

#include "d3d1x/query.h"
#include "d3d1x/sharing.h"

enum status work_begin(struct com_object *self)
{
    const struct device *device = context_enter(self);

    TRY(device_check(device));
    return predication_skips(device) ? fail(STATUS_NOT_READY, "the bound predicate says to skip it")
                                     : STATUS_OK;
}

enum status work_check_free(const struct resource1x *resource, uint32_t first, uint32_t count)
{
    const struct resource *contents = contents_of(resource);

    REQUIRE(range_fits(first, count, contents->subresource_count),
            "there is no subresource %u; %s has %u", first, NAMED(resource),
            contents->subresource_count);
    for (uint32_t i = first; contents->lock_count > 0 && i < first + count; i++)
        REQUIRE(contents->subresources[i].lock_count == 0,
                "subresource %u of %s is mapped; call Unmap first", i, NAMED(resource));
    return share_check_acquired(resource);
}

enum status work_check_view_free(const struct view *view)
{
    for (UINT i = 0; i < view_layer_count(view); i++)
        TRY(work_check_free(view->resource, view_subresource(view, i), view->range.levels));
    return STATUS_OK;
}

enum status work_begin_on_view(struct com_object *self, const void *pointer,
                               const struct com_class *class, struct view **view)
{
    TRY(work_begin(self));
    TRY(view_find(device_of(self), pointer, class, view));
    return work_check_view_free(*view);
}

#include "d3d1x/discard.h"

#include "d3d1x/work.h"
#include "resource/access.h"
#include "resource/content.h"

static enum status discard_begin(const struct resource1x *resource)
{
    REQUIRE(resource->traits.usage == D3D11_USAGE_DEFAULT ||
                resource->traits.usage == D3D11_USAGE_DYNAMIC,
            "%s is neither USAGE_DEFAULT nor USAGE_DYNAMIC", NAMED(resource));
    resource_touch(contents_of(resource));
    return STATUS_OK;
}

static enum status whole_discard(struct com_object *self, const void *pointer)
{
    struct resource1x *resource;

    TRY(work_begin(self));
    TRY(resource1x_find(device_of(self), pointer, "the resource", &resource));

    struct resource *contents = contents_of(resource);
    TRY(work_check_free(resource, 0, contents->subresource_count));
    TRY(discard_begin(resource));
    for (uint32_t i = 0; i < contents->subresource_count; i++)
        content_discard(&contents->subresources[i], site_current());
    return STATUS_OK;
}

void context_DiscardResource(struct com_object *self, ID3D11Resource *resource)
{
    conclude(whole_discard(self, resource));
}

static bool areas_cover(const RECT *areas, UINT count, struct box whole)
{
    for (UINT i = 0; i < count; i++) {
        if (areas[i].left <= 0 && areas[i].top <= 0 && areas[i].right >= (LONG)whole.right &&
            areas[i].bottom >= (LONG)whole.bottom)
            return true;
    }
    return count == 0;
}

/* A discard allows the loss of the bytes without demanding it, so a part of a level is kept. */
static enum status view_discard(struct com_object *self, const void *pointer, const RECT *areas,
                                UINT count)
{
    struct view *view;

    TRY(work_begin_on_view(self, pointer, &view_class, &view));
    TRY(discard_begin(view->resource));

    struct resource *contents = contents_of(view->resource);
    for (UINT layer = 0; layer < view_layer_count(view); layer++) {
        for (UINT level = 0; level < view->range.levels; level++) {
            const uint32_t index = view_subresource(view, layer) + level;
            const struct byte_box box = view_bytes(view, index);

            if (byte_box_is_whole(&box, &contents->subresources[index]) &&
                areas_cover(areas, count, box_whole(contents, index)))
                content_discard(&contents->subresources[index], site_current());
        }
    }
    return STATUS_OK;
}

void context_DiscardView(struct com_object *self, ID3D11View *view)
{
    context_DiscardView1(self, view, NULL, 0);
}

void context_DiscardView1(struct com_object *self, ID3D11View *view, const RECT *rectangles,
                          UINT count)
{
    conclude(view_discard(self, view, rectangles, rectangles ? count : 0));
}

/* What draws, copies and clears check before they touch a resource. */
#pragma once

#include "d3d1x/view.h"

/* Enters the context. Fails on a removed device, and when the predicate says to skip the work. */
enum status work_begin(struct com_object *self);

/* Fails while the program has one of these subresources mapped, or lacks the keyed mutex. */
enum status work_check_free(const struct resource1x *resource, uint32_t first, uint32_t count);
enum status work_check_view_free(const struct view *view);

/* work_begin, for work on one view. */
enum status work_begin_on_view(struct com_object *self, const void *pointer,
                               const struct com_class *class, struct view **view);

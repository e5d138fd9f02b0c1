/* The life of an object: creation, the two counts, destruction and quarantine. */
#pragma once

#include "com/class.h"

/* These return a zeroed object of `class->size` bytes, or NULL with the reason set. */

/* With one public reference. `parent` may be NULL. */
void *com_create(const struct com_class *class, struct com_object *parent);
/* With only a private reference, the creator's. It stays alive at a public count of zero. */
void *com_create_held(const struct com_class *class, struct com_object *parent);
/* Shares the counts and parent of `container`, and is destroyed just after it. */
void *com_create_part(const struct com_class *class, struct com_object *container);

/* Only while the public count is zero. */
void com_set_parent(struct com_object *object, struct com_object *parent);

/* Public references. Like IUnknown's, they return the new count. */
ULONG com_AddRef(struct com_object *self);
ULONG com_Release(struct com_object *self);
ULONG com_count(const struct com_object *object);

/* Private references. NULL is ignored. */
void com_hold(struct com_object *object);
void com_drop(struct com_object *object);
/* Holds `object`, stores it, and drops what `*slot` held. */
void com_assign(struct com_object **slot, struct com_object *object);

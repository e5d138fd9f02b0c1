/* From objects to the interface pointers that callers get. */
#pragma once

#include "com/class.h"

HRESULT com_QueryInterface(struct com_object *self, const IID *iid, void **pointer);
/* The interface pointer, with no new reference. NULL if `object` is NULL or lacks that face. */
void *com_pointer(struct com_object *object, const IID *iid);
/* The same with a new public reference, as a getter returns it. */
void *com_share(struct com_object *object, const IID *iid);
#define COM_POINTER(name, object) ((name *)com_pointer(object, &IID_##name))
#define COM_SHARE(name, object) ((name *)com_share(object, &IID_##name))

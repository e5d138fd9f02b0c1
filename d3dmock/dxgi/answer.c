#include "dxgi/answer.h"

HRESULT dxgi_GetParent(struct com_object *self, const IID *iid, void **parent)
{
    ANSWER_IF_ASKED(parent, NULL);
    REQUIRE_OR(E_NOINTERFACE, self->parent, "a %s has no parent", self->class->name);
    return com_QueryInterface(self->parent, iid, parent);
}

HRESULT dxgi_hand_over(struct com_object *object, const IID *iid, void **pointer)
{
    if (!object)
        return E_OUTOFMEMORY;

    const HRESULT result = com_QueryInterface(object, iid, pointer);
    com_Release(object);
    return result;
}

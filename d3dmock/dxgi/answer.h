/* Ways for a method to answer its caller. */
#pragma once

#include "com/com.h"

/* Returns `code` from the calling method, with the reason that follows, unless `condition`. */
#define REQUIRE_OR(code, condition, ...)        \
    do {                                        \
        if (!(condition))                       \
            return com_fail(code, __VA_ARGS__); \
    } while (0)

/* Stores `value` in `*output` and gives S_OK, or fails with `code` if `output` is NULL. */
#define ANSWER_OR(code, output, value) \
    ((output) ? (*(output) = (value), S_OK) : com_fail(code, "the output pointer is NULL"))
#define ANSWER(output, value) ANSWER_OR(E_INVALIDARG, output, value)

/* For an output that the caller may leave out. */
#define ANSWER_IF_ASKED(output, value) ((output) ? (void)(*(output) = (value)) : (void)0)

/* IDXGIObject::GetParent, and the other slots of that interface. */
HRESULT dxgi_GetParent(struct com_object *self, const IID *iid, void **parent);
#define DXGI_OBJECT_SLOTS COM_PRIVATE_DATA_SLOTS, .GetParent = dxgi_GetParent

/* Trades the caller's reference on `object` for one on its interface `iid`. NULL is no memory. */
HRESULT dxgi_hand_over(struct com_object *object, const IID *iid, void **pointer);

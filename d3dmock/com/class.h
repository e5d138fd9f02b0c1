/* How interfaces and classes are described, and what every object holds. */
#pragma once

#include "base/status.h"
#include "com/directx.h"
#include "resource/graphics.h"

struct com_object;

struct com_method {
    const char *name; /* "IFoo::Method" */
    bool is_fallible, has_slot;
    uint16_t slot, inert; /* offsets in the table of slots; `inert` is 0 where there is no flag */
};

struct com_interface {
    const char *name;
    enum graphics_api api;
    const void *vtable;
    const struct com_method *methods;
    size_t method_count;
    const IID *const *iids;     /* its own and its bases', then NULL */
    const char *const *lineage; /* the names that go with `iids` */
};

struct com_binding {
    const struct com_interface *type;
    const void *slots;
};

#define COM_FACE(name, slots)                                                     \
    {                                                                             \
        &name##_interface, _Generic(slots, const struct name##_methods * : slots) \
    }

enum { COM_MOST_FACES = 8 };

struct com_class {
    const char *name; /* for people: "vertex buffer" */
    size_t size;
    const struct com_class *base;             /* only com_is and com_from_pointer look at it */
    struct com_binding faces[COM_MOST_FACES]; /* the first one is the object's IUnknown */

    /* All three are optional. */
    bool (*offers)(struct com_object *self, const IID *iid); /* false hides that interface */
    void (*unreferenced)(struct com_object *self); /* the public count has fallen to zero */
    void (*destroy)(struct com_object *self);      /* frees what it owns, but not `self` */
};

/* Defines a class, and lists it for fault injection and the manual. */
#define COM_CLASS(name) COM_LISTED(extern, com_class, name) const struct com_class name
/* The same for a class that no other file names. */
#define COM_STATIC_CLASS(name) \
    COM_LISTED(static, com_class, name) static const struct com_class name
#define COM_LISTED(linkage, type, name) \
    linkage const struct type name;     \
    __attribute__((used, section(#type "_list"))) static const struct type *name##_entry = &name;

/* What a caller's interface pointer points at. */
struct com_face {
    const void *vtable;
    const struct com_binding *binding;
    struct graphics_face graphics;
};

/*
 * An object lives while either count is above zero. Callers own the public count; bindings, views
 * and owners hold private references. While the public count is above zero, the object has one
 * public reference on its parent.
 */
struct com_object {
    struct graphics_object graphics; /* retired before `destroy`; the class sets its role */
    const struct com_class *class;
    struct com_object *parent;
    struct com_object *container; /* whose counts this object shares, or NULL */
    ULONG public_count, private_count;
    size_t pins; /* its own until it leaves quarantine, and one for each child's memory */
    enum graphics_api called_as; /* of the face whose method is running */
    struct com_face *faces;
    size_t face_count;
    struct com_object *parts, *next;
    struct private_datum *private_data;
};

static inline struct com_object *com_from_graphics(const struct graphics_object *graphics)
{
    return CONTAINER_OF(graphics, struct com_object, graphics);
}

size_t class_face_count(const struct com_class *class);
/* Whether `iid` is the interface's own or that of one of its bases. */
bool interface_has(const struct com_interface *type, const IID *iid);
bool com_is(const struct com_object *object, const struct com_class *class);

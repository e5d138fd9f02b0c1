/*
 * COM objects. A room lists its interfaces and exported functions in its CMakeLists.txt:
 *
 *     cuemu_add_com_room(d3d9 INTERFACES IDirect3DQuery9 FUNCTIONS Direct3DCreate9)
 *
 * "generated/d3d9.h" then declares a table of slots for each interface, and impl_NAME for each
 * function. A class fills the slots in:
 *
 *     struct query { struct com_object object; DWORD size; };     the com_object comes first
 *
 *     static DWORD query_GetDataSize(struct com_object *self) { ... }
 *
 *     static const struct IDirect3DQuery9_methods query_methods = {
 *         .GetDataSize = query_GetDataSize,
 *         .inert = {.Issue = true},
 *     };
 *     COM_CLASS(query9_class) = {
 *         .name = "query",
 *         .size = sizeof(struct query),
 *         .faces = {COM_FACE(IDirect3DQuery9, &query_methods)},
 *     };
 *
 * The generated thunk takes the gate and finds `This` in the registry before a slot runs. An
 * inert method does nothing and succeeds. Any other empty slot stops the process, by name.
 * List only the newest version of an interface: its face also answers for all of its bases.
 */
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

/* Defines a class, with external linkage, and lists it for fault injection and the manual. */
#define COM_CLASS(name) COM_LISTED(com_class, name)
#define COM_LISTED(type, name)                                                                    \
    extern const struct type name;                                                                \
    __attribute__((used, section(#type "_list"))) static const struct type *name##_entry = &name; \
    const struct type name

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

HRESULT com_QueryInterface(struct com_object *self, const IID *iid, void **pointer);
/* The interface pointer, with no new reference. NULL if `object` is NULL or lacks that face. */
void *com_pointer(struct com_object *object, const IID *iid);
/* The same with a new public reference, as a getter returns it. */
void *com_share(struct com_object *object, const IID *iid);
#define COM_POINTER(name, object) ((name *)com_pointer(object, &IID_##name))
#define COM_SHARE(name, object) ((name *)com_share(object, &IID_##name))

bool com_is(const struct com_object *object, const struct com_class *class);

/*
 * The object behind a pointer from a caller, which is never dereferenced. `role` names the
 * argument in the reason. Gives NULL, with the reason set, for NULL, a wild pointer, another class
 * or a released object, which it also reports. A `class` of NULL takes any.
 */
void *com_from_pointer(const void *pointer, const struct com_class *class, const char *role);
/* The same, for a pointer that must be to that interface or to one derived from it. */
void *com_from_interface(const void *pointer, const IID *iid, const char *role);

/* Sets the reason for the failing call, and returns `result`. */
HRESULT com_fail(HRESULT result, const char *format, ...) PRINTF_LIKE(2);
/* A method that returns no code has refused to act, for the reason that is set. */
void com_note_refusal(void);

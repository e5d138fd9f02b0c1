/*
 * Direct3D 10 effects. Like Microsoft's, they use the device only through its public interface.
 * A look-up that finds nothing gives an object whose IsValid is false, never NULL.
 */
#pragma once

#include "generated/effects.h"
#include "hlsl/outline.h"

struct variable {
    struct com_object object;
    struct effect *effect;
    const struct symbol *symbol; /* NULL in the invalid one */
    struct com_object **views;   /* of a resource variable, one for each element */
    unsigned view_count;
};

struct technique {
    struct com_object object;
    struct effect *effect;
    const struct outline_technique *outline; /* NULL in the invalid one */
};

struct pass_stage {
    bool is_set;
    struct com_object *shader;
    struct com_object *const *sources[RESOURCE_SLOT_COUNT]; /* into variables' views, by slot */
};

struct pass {
    struct com_object object;
    struct effect *effect;
    const struct outline_pass *outline; /* NULL in the invalid one */
    struct pass_stage stages[EFFECT_STAGE_COUNT];
};

/* Each list has the invalid object after its last real one. */
struct effect {
    struct com_object object;
    ID3D10Device *device;
    struct outline outline;
    struct variable **variables;
    size_t variable_count;
    struct technique **techniques;
    struct pass **passes;
};

/* These make parts of `effect`, or the invalid part for a NULL description. */
struct variable *variable_create(struct effect *effect, const struct symbol *symbol);
struct technique *technique_create(struct effect *effect, const struct outline_technique *outline);
/* It needs the variables. */
HRESULT pass_create(struct effect *effect, const struct outline_pass *outline,
                    struct pass **created);

/* Fails with a reason that names `what`, for a method of an invalid object. */
HRESULT effect_fail_invalid(const char *what);
bool name_equals(const char *own, const char *wanted);

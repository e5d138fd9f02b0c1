#include "control/leaks.h"

#include "gpu/context.h"
#include "report/finding.h"

#include <utlist.h>

/* Children hold their device, and devices their factory, so only the innermost are at fault. */
enum rank { RANK_CHILD, RANK_DEVICE, RANK_REST, RANK_COUNT };

static enum rank object_rank(const struct graphics_object *object)
{
    if (object->role == ROLE_DEVICE)
        return RANK_DEVICE;
    return object->device ? RANK_CHILD : RANK_REST;
}

/* Returns whether anything of the rank has references, even if only CUDA's. */
static bool rank_report(enum rank rank, size_t *total)
{
    struct graphics_object *object;
    bool is_any_held = false;

    DL_FOREACH (graphics_objects(), object) {
        const unsigned count = object->counting->count(object);

        if (object_rank(object) != rank || object->role == ROLE_PART || count == 0)
            continue;
        is_any_held = true;
        if (count <= object->cuda_references || object->leak_is_reported)
            continue;

        const struct subject *subject = graphics_subject(object);
        finding_report_at(subject->sites[MOMENT_CREATED], FINDING_ALIVE_AT_EXIT, subject,
                          "%s still has %u reference(s) from the program", SUBJECT(subject),
                          count - object->cuda_references);
        ++*total;
    }
    return is_any_held;
}

size_t leaks_report(void)
{
    size_t total = contexts_report_leaks();

    for (enum rank rank = 0; rank < RANK_COUNT && !rank_report(rank, &total); rank++)
        continue;
    return total;
}

void leaks_forget(void)
{
    struct graphics_object *object;

    DL_FOREACH (graphics_objects(), object)
        object->leak_is_reported = true;
}
